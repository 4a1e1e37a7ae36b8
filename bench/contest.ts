// What the races over a chain and over a log have in common.
import { join } from 'node:path';
import type { DuckDBValue } from '@duckdb/node-api';
import { startServer } from '../test/support/cli';
import { httpClient, openEngine, type Client } from './doors';
import { Duck, type Row } from './duckdb';
import { filesIn, folderBytes, MB, PRINTS_PEAK, readThrough, reportPeak } from './footprint';
import { contender, type Report } from './report';

export interface Setting {
  folder: string;
  file: string;
  report: Report;
  withExport: boolean;
}

/** One question in both languages. Each side's reply is brought into one form, untimed. */
export interface Question<Reply> {
  ask: (client: Client, term: string) => Promise<Reply>;
  ours: (reply: Reply) => unknown;
  sql: string;
  bind: (term: string) => DuckDBValue[];
  theirs: (rows: Row[]) => unknown;
}

const REOPENINGS = 6;

export class Contest {
  private constructor(
    private readonly report: Report,
    private readonly store: string,
    private engine: Awaited<ReturnType<typeof openEngine>>,
    public duck: Duck,
  ) {}

  static async open({ folder, report }: Setting): Promise<Contest> {
    const store = join(folder, 'store');
    return new Contest(report, store, await openEngine(store), await Duck.open(join(folder, 'plain.duckdb')));
  }

  /** The handler table. */
  readonly client: Client = (method, params) => this.engine.client(method, params);

  idle(): Promise<void> {
    return this.engine.service.idle();
  }

  reportDisk(): void {
    const work = 'Disk with all indexes (DuckDB: none)';
    this.report.row(work, folderBytes(this.store) / MB, this.duck.bytes / MB, 'MB');
  }

  async race<Reply>(
    work: string,
    terms: string[],
    { ask, ours, sql, bind, theirs }: Question<Reply>,
    { client = this.client, duck = this.duck, prepare = async () => {} } = {},
  ): Promise<void> {
    readThrough([...filesIn(join(this.store, 'data')), duck.path]);
    const statement = await duck.prepare(sql);
    await this.report.race(
      work,
      terms,
      { ...contender((term: string) => ask(client, term), ours), prepare },
      contender((term) => statement(...bind(term)), theirs),
    );
  }

  /** For a question with no terms. The store is opened anew each time, so that it remembers nothing. */
  raceAfresh<Reply>(work: string, question: Question<Reply>): Promise<void> {
    const prepare = async (): Promise<void> => {
      await this.engine.service.close();
      this.engine = await openEngine(this.store);
    };
    return this.race(work, Array(REOPENINGS).fill(''), question, { prepare });
  }

  /** Ends the contest with races through `serve`, in a new process. DuckDB is opened anew too. */
  async finishOverHttp(races: (client: Client) => Promise<void>): Promise<void> {
    await this.engine.service.close();
    this.duck.close();
    this.duck = await Duck.open(this.duck.path);
    const server = await startServer(this.store, PRINTS_PEAK);
    try {
      await races(httpClient(server.url));
    } finally {
      this.duck.close();
      reportPeak(this.report, '`serve`', (await server.stop()).stderr);
    }
  }
}

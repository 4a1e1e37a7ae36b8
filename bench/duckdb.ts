// The peer as an expert would set it up: all cores, binary columns, its own table format, prepared statements.
import { statSync } from 'node:fs';
import { DuckDBInstance, type DuckDBConnection, type DuckDBValue } from '@duckdb/node-api';

export type Row = unknown[];

export class Duck {
  private constructor(
    readonly path: string,
    private readonly instance: DuckDBInstance,
    private readonly connection: DuckDBConnection,
  ) {}

  static async open(path: string): Promise<Duck> {
    const instance = await DuckDBInstance.create(path, { autoinstall_known_extensions: 'false' });
    return new Duck(path, instance, await instance.connect());
  }

  get bytes(): number {
    return statSync(this.path).size;
  }

  async run(sql: string): Promise<void> {
    await this.connection.run(`${sql}; CHECKPOINT`);
  }

  /** Returns a function that runs the statement and reads all of its rows into JavaScript. */
  async prepare(sql: string): Promise<(...values: DuckDBValue[]) => Promise<Row[]>> {
    const statement = await this.connection.prepare(sql);
    return async (...values) => {
      if (values.length > 0) statement.bind(values);
      return (await statement.runAndReadAll()).getRowsJS();
    };
  }

  /** The first column, which is text. */
  async texts(sql: string): Promise<string[]> {
    return (await this.connection.runAndReadAll(sql)).getRowsJS().map(([text]) => text as string);
  }

  close(): void {
    this.connection.closeSync();
    this.instance.closeSync();
  }
}

export const quoted = (text: string): string => `'${text.replaceAll("'", "''")}'`;

import { once } from 'node:events';
import { request, type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import type { Service } from '../../src/main/api/service';
import type { Following } from '../../src/main/engine/commit';
import type { Settings } from '../../src/main/engine/store/settings';
import { openHttpDoor, type HttpDoor } from '../../src/main/http/server';
import { JsonReader } from '../../src/main/sources/evm/json-reader';
import { RowWriter } from '../../src/main/sources/evm/row-writer';
import { Report } from '../../src/main/sources/files/report';
import { TestStore } from '../support/store';

/** Segments and pages of a few rows, so that a short chain has many of each. */
export const TINY = { segmentRows: 40, pageRows: 8, tailBatchBytes: 2000, tailBatches: 4 };

/** A real store behind a real HTTP door. */
export class Served {
  /** The methods that the door has asked of the store. */
  readonly asked: string[] = [];
  private door!: HttpDoor;

  private constructor(readonly store: TestStore) {}

  static async open(settings: Partial<Settings> = {}) {
    const served = new Served(await TestStore.open(settings));
    const service: Service = {
      request(method, params, signal) {
        served.asked.push(method);
        return served.store.service.request(method, params, signal);
      },
      idle: async () => {},
      close: async () => {},
    };
    served.door = await openHttpDoor(service, 'secret', 0);
    return served;
  }

  url(dataset: string, route = 'rpc') {
    return `${this.door.url}/datasets/${dataset}/${route}`;
  }

  /** Resolves with the response before any of its body is read. */
  async begin(dataset: string, route: string, body: unknown, headers: OutgoingHttpHeaders = {}) {
    const sent = request(this.url(dataset, route), { method: 'POST', headers });
    sent.end(typeof body === 'string' ? body : JSON.stringify(body));
    return ((await once(sent, 'response')) as [IncomingMessage])[0];
  }

  async post(dataset: string, route: string, body: unknown, headers?: OutgoingHttpHeaders) {
    const response = await this.begin(dataset, route, body, headers);
    const bytes = await buffer(response);
    const text = (response.headers['content-encoding'] === 'gzip' ? gunzipSync(bytes) : bytes).toString();
    return { status: response.statusCode, headers: response.headers, bytes, text };
  }

  async get(dataset: string, route: string) {
    return (await fetch(this.url(dataset, route))).json();
  }

  /** `{result}` or `{error}`. */
  async rpc(dataset: string, method: string, ...params: unknown[]) {
    const { text } = await this.post(dataset, 'rpc', { jsonrpc: '2.0', id: 1, method, params });
    const { result, error } = JSON.parse(text);
    return error ? { error } : { result };
  }

  /** Commits blocks as a follower does. */
  async append(dataset: string, records: unknown[], following: Following = {}) {
    const writer = new RowWriter(0, new Report({ name: 'test' }, false));
    new JsonReader(writer).read(records, { lineOf: () => 1, keepDigits: () => undefined });
    const { batch, claims, facts } = writer.finish();
    const { engine } = this.store.host;
    await engine.append(engine.datasetFor(dataset, 'evm'), batch, {
      claims,
      facts,
      inputLabels: ['test'],
      following,
    });
  }

  async close() {
    await this.door.close();
    await this.store.remove();
  }
}

export const linesOf = (text: string) =>
  text
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));

// The OpenAPI file: parameters from the contract's schemas, and replies from its types.
import { toJsonSchema } from '@valibot/to-json-schema';
import type { GenericSchema } from 'valibot';
import { version } from '../../../package.json';
import { requests } from '../../shared/requests';
import { streamQuery } from '../../shared/stream-query';
import { retentionPolicy } from './status-routes';

/** As `scripts/reply-schemas.ts` writes them. */
export interface ReplySchemas {
  properties: Record<string, object>;
  definitions: Record<string, object>;
}

interface Operation {
  summary: string;
  /** Schemas by content type. */
  takes?: Record<string, object>;
  gives: Record<string, object>;
  /** Optional parameters in the URL. */
  options?: string[];
  otherReplies?: Record<number, object>;
}

/** Checks that JSON Schema cannot state, such as that of a time zone, are left to the server. */
const schemaOf = (schema: GenericSchema): object => ({
  ...toJsonSchema(schema, { target: 'draft-2020-12', typeMode: 'input', errorMode: 'ignore' }),
  $schema: undefined,
});
const named = (name: string): object => ({ $ref: `#/components/schemas/${name}` });
const json = (schema: object): Record<string, object> => ({ 'application/json': schema });
const orNull = (schema: object): object => ({ anyOf: [schema, { type: 'null' }] });
const listOf = (items: object): object => ({ type: 'array', items });
const objectOf = (properties: Record<string, object>, optional: Record<string, object> = {}): object => ({
  type: 'object',
  properties: { ...properties, ...optional },
  required: Object.keys(properties),
});
const content = (types: Record<string, object>): object =>
  Object.fromEntries(Object.entries(types).map(([type, schema]) => [type, { schema }]));

const text = { type: 'string' };
const integer = { type: 'integer' };
const bytes = { 'application/octet-stream': {} };
const policy = schemaOf(retentionPolicy);
const oneOrBatch = (item: object): Record<string, object> => json({ anyOf: [item, listOf(item)] });
const jsonrpc = { const: '2.0' };
const id = { type: ['string', 'number', 'null'] };

const stream = (summary: string): Operation => ({
  summary,
  takes: json(schemaOf(streamQuery)),
  gives: { 'application/jsonl': text },
  otherReplies: {
    204: { description: '`fromBlock` did not come within 5 seconds.' },
    409: {
      description: '`parentBlockHash` is on another branch.',
      content: content(json(objectOf({ previousBlocks: listOf(named('BlockId')) }))),
    },
  },
});

function routes(replies: ReplySchemas): Record<string, Operation> {
  const methods = Object.entries(requests).map(([method, schema]): [string, Operation] => [
    `post /api/${method}`,
    { summary: method, takes: json(schemaOf(schema)), gives: json(replies.properties[method]) },
  ]);
  return {
    ...Object.fromEntries(methods),
    'post /datasets/{dataset}/rpc': {
      summary: 'Read-only Ethereum or Starknet JSON-RPC',
      takes: oneOrBatch(objectOf({ jsonrpc, method: text }, { id, params: { type: ['array', 'object'] } })),
      gives: oneOrBatch(
        objectOf({ jsonrpc, id }, { result: {}, error: objectOf({ code: integer, message: text }) }),
      ),
      otherReplies: { 204: { description: 'The request held only notifications.' } },
    },
    'post /datasets/{dataset}/stream': stream('Blocks with the transactions and logs asked for, one a line'),
    'post /datasets/{dataset}/finalized-stream': stream('The stream, up to the finalized block'),
    'get /datasets/{dataset}/head': {
      summary: 'The last stored block',
      gives: json(orNull(objectOf({ number: integer, hash: orNull(text) }))),
    },
    'get /datasets/{dataset}/finalized-head': {
      summary: 'The last finalized block',
      gives: json(orNull(named('BlockId'))),
    },
    'get /datasets/{dataset}/status': {
      summary: 'What a chain dataset holds and keeps',
      gives: json(
        objectOf({
          kind: named('KindName'),
          retentionStrategy: policy,
          data: orNull(
            objectOf({
              firstBlock: integer,
              lastBlock: integer,
              lastBlockHash: orNull(text),
              lastBlockTimestamp: orNull(integer),
              finalizedHead: orNull(named('BlockId')),
            }),
          ),
        }),
      ),
    },
    'get /datasets/{dataset}/metadata': {
      summary: 'The name and first block',
      gives: json(
        objectOf({
          dataset: text,
          aliases: listOf(text),
          real_time: { type: 'boolean' },
          start_block: orNull(integer),
        }),
      ),
    },
    'get /datasets/{dataset}/retention': { summary: 'What the dataset keeps', gives: json(policy) },
    'post /datasets/{dataset}/retention': {
      summary: 'Sets what the dataset keeps, and drops the rest',
      takes: json(policy),
      gives: { 'text/plain': text },
    },
    'get /datasets/{dataset}/hashes/{hash}/block': {
      summary: 'The block with a hash',
      gives: json(named('BlockId')),
    },
    'get /datasets/{dataset}/hashes/{hash}/transaction': {
      summary: 'The transaction with a hash',
      gives: json(objectOf({ blockNumber: integer, transactionIndex: integer, hash: text })),
    },
    'post /datasets/{dataset}/events': {
      summary: 'Appends events to a log, all or none',
      takes: { 'application/x-ndjson': text },
      options: Object.keys(requests.append.entries).filter((name) => !['dataset', 'lines'].includes(name)),
      gives: json(replies.properties.append),
    },
    'post /uploads': {
      summary: 'Keeps a file for an import',
      takes: bytes,
      gives: json(objectOf({ path: text })),
    },
    'delete /uploads': {
      summary: 'Discards uploads',
      takes: json(objectOf({ paths: listOf(text) })),
      gives: json(objectOf({ deleted: integer })),
    },
    'post /exports': {
      summary: 'Prepares a download: the parameters of `export`, with `format` and without `path`',
      takes: json({ type: 'object' }),
      gives: json({ allOf: [replies.properties.export, objectOf({ download: text })] }),
    },
    'get /exports/{id}': { summary: 'Sends a download, once', gives: bytes },
    'get /ready': { summary: 'Answers if the store does', gives: { 'text/plain': text } },
  };
}

export function describeDoor(replies: ReplySchemas): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const [route, { summary, takes, gives, options = [], otherReplies }] of Object.entries(
    routes(replies),
  )) {
    const [verb, path] = route.split(' ');
    (paths[path] ??= {})[verb] = {
      operationId: route
        .replace(/^post \/api\/|\/datasets|\/\{\w+\}/g, '')
        .replace(/\W+(\w)/g, (_, letter: string) => letter.toUpperCase()),
      summary,
      parameters: [
        ...Array.from(path.matchAll(/\{(\w+)\}/g), ([, name]) => ({
          name,
          in: 'path',
          required: true,
          schema: text,
        })),
        ...options.map((name) => ({ name, in: 'query', schema: text })),
      ],
      requestBody: takes && { required: true, content: content(takes) },
      responses: {
        200: { description: 'Done.', content: content(gives) },
        ...otherReplies,
        default: { $ref: '#/components/responses/Failure' },
      },
    };
  }
  const error = objectOf({ code: named('ErrorCode'), message: text }, { choices: listOf(text) });
  return {
    openapi: '3.1.0',
    info: { title: 'Wakeline', version },
    // Relative to this file, so that a saved copy holds no secret.
    servers: [
      { url: '.', description: 'The base URL that `wakeline serve` prints. Its path is the secret.' },
    ],
    paths,
    components: {
      schemas: replies.definitions,
      responses: { Failure: { description: 'A failure.', content: content(json(objectOf({ error }))) } },
    },
  };
}

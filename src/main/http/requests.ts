import type { FastifyInstance, FastifyReply } from 'fastify';
import * as v from 'valibot';
import { reasonOf, WakelineError } from '../../shared/errors';
import { parseJson } from '../../shared/json-shape';
import { dataset } from '../../shared/params';

export interface DatasetRoute {
  Params: { dataset: string };
  Body?: string;
}

/** A path with an impossible name is a missing page, not a bad request. */
export function datasetIn(params: DatasetRoute['Params']): string {
  if (v.is(dataset, params.dataset)) return params.dataset;
  throw new WakelineError('NOT_FOUND', 'No dataset can have that name.');
}

export function takeBodiesAsText(scope: FastifyInstance): void {
  scope.addContentTypeParser('*', { parseAs: 'string' }, (_request, body, done) => done(null, body));
}

export function parseParams(body = ''): unknown {
  try {
    return body.trim() === '' ? {} : parseJson(body);
  } catch (error) {
    throw new WakelineError('BAD_REQUEST', `The body is not JSON: ${reasonOf(error)}`);
  }
}

export function whenClientLeaves({ raw }: FastifyReply): AbortSignal {
  const controller = new AbortController();
  raw.once('close', () => {
    if (!raw.writableEnded) controller.abort();
  });
  return controller.signal;
}

/** JSON that parses and still does not fit, which SQD's routes tell apart from bad syntax. */
class WrongShape extends Error {
  readonly statusCode = 422;
}

export function parseShape<Schema extends v.GenericSchema>(
  schema: Schema,
  body: unknown,
): v.InferOutput<Schema> {
  const checked = v.safeParse(schema, body, { abortEarly: true });
  if (checked.success) return checked.output;
  const [issue] = checked.issues;
  const name = v.getDotPath(issue);
  if (name && issue.type === 'strict_object' && issue.expected !== 'Object')
    throw new WrongShape(`"${name}" is ${issue.expected === 'never' ? 'unknown' : 'missing'}.`);
  throw new WrongShape(`${name ? `"${name}"` : 'The body'} is wrong: ${issue.message}.`);
}

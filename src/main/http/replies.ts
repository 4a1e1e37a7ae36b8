import type { FastifyReply } from 'fastify';
import type { ErrorCode, ErrorData } from '../../shared/errors';

const STATUS: Record<ErrorCode, number> = {
  BAD_REQUEST: 400,
  BAD_QUERY: 400,
  BAD_CURSOR: 400,
  UNAUTHORIZED: 401,
  NOT_FOUND: 404,
  CONFLICT: 409,
  FORK: 409,
  GAP: 409,
  TOO_LARGE: 413,
  SOURCE: 502,
  REMOTE: 502,
  BUSY: 503,
  OVERLAP: 409,
  NO_EVENTS: 409,
  NEEDS_MAPPING: 422,
  AMBIGUOUS_TIME: 422,
  AMBIGUOUS_NUMBER: 422,
  AMBIGUOUS_ENCODING: 422,
  AMBIGUOUS_SHEET: 422,
  CANCELLED: 409,
  BAD_FILE: 422,
  BAD_ROW: 422,
  DECODED_ROWS: 422,
  STORE_UNUSABLE: 500,
  DAMAGED: 500,
  IO: 500,
  INTERNAL: 500,
  STORE_LOCKED: 503,
};

export function sendError(reply: FastifyReply, error: ErrorData, status = STATUS[error.code]): void {
  if (status === 503) void reply.header('retry-after', 1);
  void reply.code(status).send({ error });
}

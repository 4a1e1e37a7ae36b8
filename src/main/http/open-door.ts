import { hasCode, WakelineError } from '../../shared/errors';
import { readSecret } from '../api/secret';
import type { Service } from '../api/service';
import { openHttpDoor, type HttpDoor } from './server';

/** Tried first, so that a store's URL is usually the same from one run to the next. */
const USUAL_PORT = 7845;

/** With no `port`, on the usual one or else on any. */
export async function openStoreDoor(service: Service, store: string, port?: number): Promise<HttpDoor> {
  const secret = readSecret(store);
  if (!secret) throw new WakelineError('IO', 'The secret is gone from the store. Restart its holder.');
  try {
    return await openHttpDoor(service, secret, port ?? USUAL_PORT);
  } catch (error) {
    if (!hasCode(error, 'EADDRINUSE')) throw error;
    if (port === undefined) return openHttpDoor(service, secret, 0);
    throw new WakelineError('IO', `Port ${port} is in use. Choose another, or --port 0 for any.`);
  }
}

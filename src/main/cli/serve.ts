import { hasCode, WakelineError } from '../../shared/errors';
import { openService } from '../api/connect';
import { readSecret } from '../api/secret';
import type { Service } from '../api/service';
import { openHttpDoor, type HttpDoor } from '../http/server';
import { watchForInterrupt } from './interrupt';
import { printJson, printLines } from './output';
import type { Settings } from './session';

/** Tried first, so that a store's URL is usually the same from one run to the next. */
const USUAL_PORT = 7845;

async function openDoor(service: Service, secret: string, port: number | undefined): Promise<HttpDoor> {
  try {
    return await openHttpDoor(service, secret, port ?? USUAL_PORT);
  } catch (error) {
    if (!hasCode(error, 'EADDRINUSE')) throw error;
    if (port === undefined) return openHttpDoor(service, secret, 0);
    throw new WakelineError('IO', `Port ${port} is in use. Choose another, or --port 0 for any.`);
  }
}

/** Runs until interrupted. */
export async function serve({ store, json }: Settings, port?: number): Promise<void> {
  const { happened } = watchForInterrupt();
  const service = await openService(store);
  try {
    const secret = readSecret(store);
    if (!secret) throw new WakelineError('IO', 'The secret is gone from the store. Restart its holder.');
    const door = await openDoor(service, secret, port);
    void service.keepSourcesRunning();
    if (json) printJson({ url: door.url });
    else printLines([door.url]);
    await happened;
    await door.close();
  } finally {
    await service.close();
  }
}

// Takes a step through the command line or through HTTP.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Params } from '../../src/shared/requests';
import { runJson } from '../../test/support/cli';
import type { Client } from '../doors';
import { timed } from '../report';
import type { Step } from './steps';

/** Undefined where the door has no such step. */
export type Door = (step: Step) => Promise<{ ms: number; result: unknown } | undefined>;

const ONLY_IN_THE_API = ['timeline', 'topValues', 'changes', 'map', 'relations', 'matrix'];
const OPERANDS = ['dataset', 'text', 'paths', 'source', 'field', 'prefix', 'query'];
const FLAGS: Record<string, string> = { path: 'out', addresses: 'address', maxAgeSeconds: 'age' };

const kebab = (name: string): string => name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

function commandOf({ method, params: { retention, ...own } }: Step): string[] {
  const params: Record<string, unknown> = { ...own, ...(retention as object) };
  const options = Object.entries(params)
    .filter(([name]) => !OPERANDS.includes(name))
    .map(([name, value]) => {
      const flag = `--${FLAGS[name] ?? kebab(name)}`;
      return value === true ? flag : `${flag}=${String(value)}${name === 'maxAgeSeconds' ? 's' : ''}`;
    });
  return [kebab(method), ...OPERANDS.flatMap((name) => params[name] ?? []).map(String), ...options];
}

/** From the start of the process to its end. */
export function cliDoor(store: string): Door {
  return async (step) =>
    ONLY_IN_THE_API.includes(step.method) ? undefined : timed(() => runJson(commandOf(step), { store }));
}

async function followToEnd(client: Client, params: Params<'follow'>): Promise<unknown> {
  let status = await client('follow', params);
  while (status.state !== 'finished') {
    assert.equal(status.state, 'running', status.lastError?.message);
    await sleep(5);
    [status] = (await client('sources', { dataset: params.dataset })).sources;
  }
  return status;
}

/** Until the reply. Indexes are then finished, untimed, so that they do not slow the next step. */
export function httpDoor(client: Client): Door {
  return async ({ method, params }) => {
    const taken = await timed(() =>
      method === 'follow' ? followToEnd(client, params as never) : client(method, params as never),
    );
    const leavesWork = ['import', 'follow', 'undo', 'configure'].includes(method) && !params.onOverlap;
    if (leavesWork) await client('compact', { dataset: String(params.dataset) });
    return taken;
  };
}

import { setTimeout as sleep } from 'node:timers/promises';
import { WakelineError } from '../../../shared/errors';
import { Unsettled } from '../../sources/chain/chain-source';
import { connect } from '../../sources/chain/connect';
import { backOff, Endpoint, httpError } from '../../sources/chain/endpoint';
import { RpcError } from '../../sources/chain/rpc-error';
import { ChainFollower } from './chain/chain-follower';
import type { FollowContext, Follower } from './follower';

const POLL_MS = { local: 200, remote: 2000 };
/** Answers that do not fit together are routine at the head, so the first few in a row pass in silence. */
const QUIET_FAILURES = 2;

/** Follows the EVM node, Starknet node or portal dataset at an HTTP URL. */
export const followChain: Follower = (context) =>
  keepLevel(context).catch((error: unknown) => {
    throw isDenial(error) ? httpError(403, error.said) : error;
  });

/** Providers also deny single methods and old blocks, so HTTP 403 is final only if no way around it was found. */
function isDenial(error: unknown): error is RpcError {
  return error instanceof RpcError && error.httpStatus === 403;
}

async function keepLevel(context: FollowContext): Promise<void> {
  const { settings, signal } = context;
  const warn = (error: unknown): void => context.warn(error);
  const endpoint = new Endpoint(settings.source, { signal, warn, headers: settings.headers });
  const follower = new ChainFollower(
    context,
    await connect(endpoint, settings.addresses ?? []),
    endpoint.isLocal,
  );
  const { pollMs = POLL_MS[endpoint.isLocal ? 'local' : 'remote'] } = settings;

  for (let failures = 0; ;) {
    const { steps } = follower;
    let next = performance.now() + pollMs;
    try {
      if (await follower.round()) return;
      failures = 0;
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof WakelineError || isDenial(error)) throw error;
      if (follower.steps > steps) failures = 0;
      if (!(error instanceof Unsettled)) follower.forgetOrigin();
      if (!(error instanceof Unsettled) || failures >= QUIET_FAILURES) warn(error);
      next = performance.now() + backOff(failures++);
    }
    await sleep(Math.max(0, next - performance.now()), undefined, { signal });
  }
}

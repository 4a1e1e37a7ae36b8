import type { Replies } from '../../../shared/replies';
import type { Request } from '../../../shared/requests';
import type { Engine } from '../../engine/engine';
import { chainStatus } from './chain-status';
import { answerRpc } from './json-rpc';
import { OpenReplies } from './open-replies';
import { rpcMethods } from './rpc-methods';
import { stream } from './stream';

/** Answers the protocols of other tools from a store. */
export class ChainServer {
  readonly replies: OpenReplies;

  constructor(private readonly engine: Engine) {
    this.replies = new OpenReplies(engine.scheduler);
  }

  rpc({ dataset: name, body }: Request<'rpc'>, signal: AbortSignal): Promise<Replies['rpc']> {
    const dataset = this.engine.dataset(name);
    const methods = rpcMethods[dataset.schema.name] ?? {};
    return this.replies.begin(dataset, signal, (reading) => answerRpc(methods, body, reading));
  }

  stream(request: Request<'stream'>, signal: AbortSignal): Promise<Replies['stream']> {
    return stream(this.engine, this.replies, request, signal);
  }

  status({ dataset }: Request<'chainStatus'>): Promise<Replies['chainStatus']> {
    return this.engine.dataset(dataset).read(chainStatus);
  }
}

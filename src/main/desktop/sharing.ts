import { Mutex } from 'async-mutex';
import type { HttpDoor } from '../http/server';
import type { KeptEngine } from './kept-engine';

/** The HTTP door, which is shut until the user opens it. It outlasts a restart of the engine. */
export class Sharing {
  private door: HttpDoor | undefined;
  private readonly switching = new Mutex();

  constructor(
    private readonly engine: KeptEngine,
    private readonly store: string,
  ) {}

  get url(): string | null {
    return this.door?.url ?? null;
  }

  turn(isOn: boolean): Promise<string | null> {
    return this.switching.runExclusive(async () => {
      if (isOn) {
        const { openStoreDoor } = await import('../http/open-door');
        // A new store has no secret before then.
        await this.engine.ready;
        this.door ??= await openStoreDoor(this.engine, this.store);
      } else {
        await this.door?.close();
        this.door = undefined;
      }
      return this.url;
    });
  }
}

import { setFlagsFromString } from 'node:v8';
import * as v from 'valibot';
import { hasCode, reasonOf, WakelineError } from '../../shared/errors';
import type { Replies } from '../../shared/replies';
import type { Request } from '../../shared/requests';
import { DEFAULT_MEMORY_BYTES, MEMORY_PRESETS, MIB } from '../../shared/sizes';
import { storeSettings, type StoreSettings } from '../../shared/store';
import type { Engine } from '../engine/engine';
import { PrivateFile } from '../engine/store/private-file';
import { settingsFor } from '../engine/store/settings';

type Chosen = Partial<StoreSettings>;

const chosenSettings = v.partial(v.strictObject(storeSettings));

/** What a store remembers. */
export class SettingsFile {
  private readonly file: PrivateFile<unknown>;

  constructor(directory: string) {
    this.file = new PrivateFile(directory, 'settings.json');
  }

  get chosen(): Chosen {
    try {
      return check(this.file.read() ?? {}, 'STORE_UNUSABLE', this.file.path);
    } catch (error) {
      if (!hasCode(error, 'DAMAGED')) throw error;
      console.error(`The default settings are in force. ${reasonOf(error)}`);
      return {};
    }
  }

  /** `WAKELINE_MEMORY`, in MiB, overrides the preset for one process. */
  get inForce(): Chosen {
    const mebibytes = process.env.WAKELINE_MEMORY;
    const overridden = mebibytes ? { memoryBytes: Number(mebibytes) * MIB } : {};
    return { ...this.chosen, ...check(overridden, 'BAD_REQUEST', 'The memory') };
  }

  async change(engine: Engine, changes: Request<'settings'>): Promise<Replies['settings']> {
    const given = Object.entries(changes).filter(([, value]) => value !== undefined);
    if (given.length > 0) {
      await this.file.update(() =>
        Object.fromEntries(
          Object.entries({ ...this.chosen, ...Object.fromEntries(given) }).filter(
            ([, value]) => value !== null,
          ),
        ),
      );
      // The pool keeps its size until the next start.
      engine.settings = { ...settingsFor(this.inForce), workers: engine.settings.workers };
    }
    const { memoryBytes = DEFAULT_MEMORY_BYTES } = this.inForce;
    const { segmentBytes, segmentRows, cacheBytes, diskCacheBytes } = engine.settings;
    return {
      settings: { memoryBytes, segmentBytes, segmentRows, cacheBytes, diskCacheBytes },
      chosen: this.chosen,
    };
  }
}

/** These flags hold for the whole process. */
export function tuneCollector({ memoryBytes = DEFAULT_MEMORY_BYTES }: Chosen): void {
  // A busy thread's young generation would grow to a fifth of the smallest preset.
  if (memoryBytes === MEMORY_PRESETS[0]) setFlagsFromString('--semi-space-growth-factor=1');
  // V8 marks a small heap about once a second, and a commit that meets that takes ten times as long.
  if (memoryBytes >= DEFAULT_MEMORY_BYTES) setFlagsFromString('--heap-growing-percent=200');
}

function check(settings: unknown, code: 'STORE_UNUSABLE' | 'BAD_REQUEST', subject: string): Chosen {
  const checked = v.safeParse(chosenSettings, settings);
  if (checked.success) return checked.output;
  throw new WakelineError(code, `${subject} is wrong: ${checked.issues[0].message}.`);
}

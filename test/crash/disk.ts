// What is durable in a folder, going by syncs alone, and what a power cut makes of the rest. As POSIX has it, a
// file's sync keeps its bytes and not its name, and a folder's sync keeps its names and not their bytes.
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { CATALOG_FOLDER } from '../../src/main/engine/store/catalog-start';
import type { Dice } from './dice';
import { idOf, listingOf } from './listing';
import type { Listing, Synced } from './protocol';

const NOTHING = Buffer.alloc(0);

interface Tree {
  files: Map<string, Buffer>;
  folders: Map<string, Listing>;
}

export class Disk {
  private durable: Tree;
  /** How much of each of LevelDB's logs is durable. */
  private readonly logs = new Map<string, number>();

  constructor(
    private readonly root: string,
    private readonly dice: Dice,
  ) {
    this.durable = this.read();
  }

  note(sync: Synced) {
    if (sync.synced === 'file') this.durable.files.set(sync.id, Buffer.from(sync.base64, 'base64'));
    else if (sync.synced === 'folder') this.durable.folders.set(sync.id, sync.listing);
    else this.logs.set(sync.name, sync.bytes);
  }

  /** Loses all that was not synced, or else each such change by chance. Returns how many were lost. */
  cutPower(losesAll: boolean) {
    const { durable, dice, logs, root } = this;
    const current = this.read();
    let lost = 0;
    const isLost = () => (losesAll || dice.share() < 0.5) && ++lost > 0;

    const bytesOf = (kept: Buffer, now: Buffer) => {
      if (now.equals(kept) || !isLost()) return now;
      if (losesAll || !now.subarray(0, kept.length).equals(kept)) return kept;
      // Some of the new bytes arrive, and the file may have its new length all the same.
      const part = now.subarray(0, kept.length + dice.below(now.length - kept.length));
      return Buffer.concat([part], dice.pick([part.length, now.length]));
    };
    const rebuild = (folder: string, path: string) => {
      mkdirSync(path);
      // LevelDB is trusted to sync its own tables, manifests and names.
      const isCatalog = basename(path) === CATALOG_FOLDER;
      const now = current.folders.get(folder) ?? durable.folders.get(folder) ?? {};
      const kept = isCatalog ? now : (durable.folders.get(folder) ?? {});
      for (const name of Object.keys({ ...kept, ...now })) {
        const entry = kept[name]?.id !== now[name]?.id && isLost() ? kept[name] : now[name];
        if (!entry) continue;
        if (entry.isFolder) {
          rebuild(entry.id, join(path, name));
          continue;
        }
        const synced = durable.files.get(entry.id) ?? NOTHING;
        const written = current.files.get(entry.id) ?? synced;
        const isLog = isCatalog && name.endsWith('.log');
        const safe = isLog ? written.subarray(0, logs.get(name) ?? 0) : isCatalog ? written : synced;
        const bytes = bytesOf(safe, written);
        writeFileSync(join(path, name), bytes, { mode: 0o600 });
        if (isLog) logs.set(name, bytes.length);
      }
    };
    rebuild(idOf(root), `${root}-after`);
    rmSync(root, { recursive: true });
    renameSync(`${root}-after`, root);
    this.durable = this.read();
    return lost;
  }

  private read(folder = this.root, tree: Tree = { files: new Map(), folders: new Map() }) {
    const listing = listingOf(folder);
    tree.folders.set(idOf(folder), listing);
    for (const [name, { id, isFolder }] of Object.entries(listing)) {
      if (isFolder) this.read(join(folder, name), tree);
      else tree.files.set(id, readFileSync(join(folder, name)));
    }
    return tree;
  }
}

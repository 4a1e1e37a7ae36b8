import { desktop } from '../api/client';

/** Something to import: a path on the desktop, a file to upload in a browser. */
export type Source = { id: string; name: string } & ({ path: string } | { file: File; inFolder: boolean });

const isHidden = (path: string): boolean =>
  path
    .split('/')
    .slice(1)
    .some((name) => name.startsWith('.'));

export function fromPath(path: string): Source {
  return { id: crypto.randomUUID(), name: path.split(/[\\/]/).findLast(Boolean) ?? path, path };
}

export function fromFiles(files: Iterable<File>): Source[] {
  return [...files]
    .filter((file) => !isHidden(file.webkitRelativePath))
    .map((file) => ({
      id: crypto.randomUUID(),
      name: file.webkitRelativePath || file.name,
      file,
      inFolder: file.webkitRelativePath !== '',
    }));
}

export async function fromDrop(transfer: DataTransfer): Promise<Source[]> {
  const bridge = desktop;
  if (bridge)
    return [...transfer.files]
      .map((file) => bridge.pathOf(file))
      .filter(Boolean)
      .map(fromPath);

  // The items are readable only until the drop handler returns, so nothing is awaited before this.
  const dropped = [...transfer.items].map(async (item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    return entry?.isDirectory ? filesIn(entry) : fromFiles(file ? [file] : []);
  });
  return (await Promise.all(dropped)).flat();
}

async function filesIn(entry: FileSystemEntry): Promise<Source[]> {
  if (isHidden(entry.fullPath.slice(1))) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ id: crypto.randomUUID(), name: entry.fullPath.slice(1), file, inFolder: true }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const sources: Source[] = [];
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (entries.length === 0) return sources;
    for (const child of entries) sources.push(...(await filesIn(child)));
  }
}

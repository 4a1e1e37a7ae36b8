import { desktop } from '../api/client';

/** Something to import: a path on the desktop, a file to upload in a browser. */
export type Source = { name: string; path: string } | { name: string; file: File };

// A folder's notes and hidden files are not data. The engine leaves them out of a folder that it reads
// itself, but an upload reaches it as a file named on purpose.
const DATA_FILE = /(^|\/)[^./][^/]*\.(json|jsonl|ndjson|csv|tsv|parquet)(\.gz)?$/i;

export function fromPath(path: string): Source {
  return { name: path.split(/[\\/]/).findLast(Boolean) ?? path, path };
}

export function fromFiles(files: Iterable<File>): Source[] {
  return [...files]
    .filter((file) => !file.webkitRelativePath || DATA_FILE.test(file.name))
    .map((file) => ({ name: file.webkitRelativePath || file.name, file }));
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
    return entry?.isDirectory ? dataFilesIn(entry) : fromFiles(file ? [file] : []);
  });
  return (await Promise.all(dropped)).flat();
}

async function dataFilesIn(entry: FileSystemEntry): Promise<Source[]> {
  if (entry.isFile) {
    if (!DATA_FILE.test(entry.name)) return [];
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ name: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const sources: Source[] = [];
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (entries.length === 0) return sources;
    for (const child of entries) sources.push(...(await dataFilesIn(child)));
  }
}

import { factsOf, MARK_BYTES, markOf, OpenLogFile, type FileFacts } from './open-log-file';
import { countLines, cutLines, newlineOf, NO_RECORDS, type Records } from './records';
import { byAge, siblingsOf, type Sibling } from './rotations';

export const MAX_LINE_BYTES = 4 * 2 ** 20;
/** A writer may go on with the old file for a moment after the new one has its first line. */
const QUIET_POLLS = 2;
const CLOSING_BRACE = 0x7d;

export interface FilePlace {
  inode: string;
  offset: number;
  mark: string;
  /** The lines before the offset. */
  lines: number;
  /** Rotated files that were last written no later than this have been read, or are not wanted. */
  modified: number;
  /** The offset lies inside a line that is too long. */
  isSkipping?: boolean;
}

export interface FileRead {
  records: Records;
  newline: number;
  from: FilePlace;
  place: FilePlace;
  /** The start of a line that is too long, and is skipped. */
  overlong?: Buffer;
}

const startOf = (inode: string, modified: number): FilePlace => ({
  inode,
  offset: 0,
  mark: markOf(Buffer.alloc(0)),
  lines: 0,
  modified,
});

/** Nothing can be added to a whole JSON object, so it need not wait for its line end. */
function endsInObject(bytes: Buffer, newline: number): boolean {
  if (bytes.at(-1) !== CLOSING_BRACE) return false;
  try {
    JSON.parse(bytes.toString('utf8', bytes.lastIndexOf(newline) + 1).trim());
    return true;
  } catch {
    return false;
  }
}

/** Reads what is written to a path, through rotation by renaming or by copying and truncating. */
export class GrowingFile {
  /** Bytes in the current file that are not read yet. */
  lag = 0;
  private file: OpenLogFile | undefined;
  private quietPolls = 0;
  private lastSeen = '';

  constructor(
    private readonly path: string,
    private readonly scratch: string,
    private place: FilePlace | undefined,
    private readonly warn: (message: string) => void,
  ) {}

  /** The next whole lines, or undefined if there are none for now. See `cutLines` for `separators`. */
  async read(separators: string): Promise<FileRead | undefined> {
    for (;;) {
      if (!this.file) await this.locate();
      const { file, place } = this;
      if (!file || !place) return undefined;
      const facts = await file.facts();
      const live = await factsOf(this.path);
      const isLive = live?.inode === facts.inode;
      const seen = `${facts.size}/${facts.modified}`;
      const hasChanged = seen !== this.lastSeen;
      this.lastSeen = seen;
      this.quietPolls = hasChanged || isLive || !live?.size ? 0 : this.quietPolls + 1;
      const isComplete = this.quietPolls >= QUIET_POLLS;

      const found = await file.readAt(
        place,
        Math.max(0, Math.min(facts.size - place.offset, MAX_LINE_BYTES)),
      );
      if (!found || (isLive && hasChanged && (await this.unreadCopy(place, file)))) {
        await this.close();
        continue;
      }
      const read = this.cut(found.bytes, found.before, place, facts, isComplete, separators);
      this.lag = Math.max(0, facts.size - (read?.place ?? place).offset) + (isLive ? 0 : (live?.size ?? 0));
      if (read) this.place = read.place;
      if (read || !isComplete || !(await this.moveOn(place, facts))) return read;
    }
  }

  async close(): Promise<void> {
    const { file } = this;
    this.file = undefined;
    await file?.close();
  }

  private cut(
    all: Buffer,
    before: number,
    from: FilePlace,
    facts: FileFacts,
    isComplete: boolean,
    separators: string,
  ): FileRead | undefined {
    const bytes = all.subarray(before);
    const newline = newlineOf(all);
    const isFull = bytes.length === MAX_LINE_BYTES;
    const advance = (size: number, records: Records, isSkipping?: boolean): FileRead => ({
      records,
      newline,
      from,
      place: {
        inode: facts.inode,
        offset: from.offset + size,
        mark: markOf(all.subarray(0, before + size)),
        lines: from.lines + countLines(bytes.subarray(0, size), newline),
        modified: Math.max(from.modified, facts.modified),
        isSkipping,
      },
    });
    if (bytes.length === 0) return undefined;
    if (from.isSkipping)
      return advance(bytes.indexOf(newline) + 1 || bytes.length, NO_RECORDS, !bytes.includes(newline));
    // A writer that does not append leaves a hole where the truncated part was.
    if (bytes[0] === 0) return advance(Math.max(0, bytes.findIndex(Boolean)) || bytes.length, NO_RECORDS);
    const mayBeJson = !separators || (from.offset === 0 && /^\s*{/.test(bytes.toString('utf8', 0, 16)));
    const records = cutLines(
      bytes,
      !isFull && (isComplete || (mayBeJson && endsInObject(bytes, newline))),
      separators,
      newline,
    );
    if (records.ends.length > 0) return advance(records.bytes.length, records);
    return isFull ? { ...advance(bytes.length, NO_RECORDS, true), overlong: bytes } : undefined;
  }

  /** Opens the file that the place lies in, under whatever name it has now. */
  private async locate(): Promise<void> {
    const { path, place } = this;
    const live = await factsOf(path);
    const siblings = await siblingsOf(path);
    if (!place) {
      if (live)
        await this.open(path, startOf(live.inode, siblings.findLast(({ style }) => style)?.modified ?? 0));
      return;
    }
    const renamed = siblings.filter(
      ({ inode, style }) => inode === place.inode && (style || place.offset > 0),
    );
    // gzip may round the time down.
    const copies = siblings.filter(
      ({ style, modified }) => style && place.offset > 0 && modified > place.modified - 1000,
    );
    const paths = [
      ...renamed,
      ...(live?.inode === place.inode ? [{ path }, ...copies] : [...copies, { path }]),
    ];
    for (const candidate of paths) {
      const file = await this.open(candidate.path, place);
      if (!file) continue;
      const copy = candidate.path === path && (await this.unreadCopy(place, file));
      if (copy) await this.open(copy.path, place);
      return;
    }
    if (!live) return;
    this.warn(
      `${path} was cut or replaced, and no rotated copy of it was found. If it had more than ${place.lines} lines, the rest were not read.`,
    );
    await this.openFirst(
      siblings.filter(({ style, modified }) => style === 'suffix' && modified > place.modified),
      place,
    );
  }

  /** A file with no more than a header is the same after truncation, so only a new copy shows that it was rotated. */
  private async unreadCopy(place: FilePlace, live: OpenLogFile): Promise<Sibling | undefined> {
    if (place.lines > 1) return undefined;
    const start = await live.read(0, place.offset + MARK_BYTES);
    for (const sibling of await siblingsOf(this.path)) {
      if (sibling.style !== 'suffix' || sibling.modified <= place.modified) continue;
      const file = await OpenLogFile.open(sibling.path, this.scratch);
      const [found, copied] = [await file?.readAt(place, 1), await file?.read(0, place.offset + MARK_BYTES)];
      await file?.close();
      // If the two still begin alike, the truncation is yet to come.
      if (found && copied && !copied.equals(start.subarray(0, copied.length))) return sibling;
    }
    return undefined;
  }

  /** Goes from a rotated file that is read to the next newer one. */
  private async moveOn(place: FilePlace, { inode, modified }: FileFacts): Promise<boolean> {
    const siblings = await siblingsOf(this.path);
    const own = siblings.find((sibling) => sibling.inode === inode);
    const isNewer = (sibling: Sibling): boolean =>
      own ? byAge(sibling, own) > 0 : sibling.modified > modified;
    const newer = siblings.filter(
      (sibling) => sibling.style === (own?.style ?? 'suffix') && isNewer(sibling),
    );
    return this.openFirst(newer, { ...place, modified });
  }

  /** Opens one of the rotated files, or else the path: from its start, unless it is a copy of what was read. */
  private async openFirst(rotated: Sibling[], place: FilePlace): Promise<boolean> {
    for (const path of [...rotated.map((each) => each.path), this.path]) {
      const inode = (await factsOf(path))?.inode ?? '';
      if (await this.open(path, { ...place, inode }, startOf(inode, place.modified))) return true;
      if (inode) this.warn(`${path} is damaged, and was not read.`);
    }
    return false;
  }

  /** Makes the file the current one, at the first of the places that fits it. */
  private async open(path: string, ...places: FilePlace[]): Promise<OpenLogFile | undefined> {
    const file = await OpenLogFile.open(path, this.scratch);
    for (const place of places) {
      if (!(await file?.readAt(place, 0))) continue;
      await this.close();
      this.file = file;
      this.place = place;
      this.lastSeen = '';
      return file;
    }
    await file?.close();
    return undefined;
  }
}

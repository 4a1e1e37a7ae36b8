import { posix } from 'node:path';
import { crc32 } from 'node:zlib';
import { SaxesParser } from 'saxes';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { checkRatio, MAX_NESTING, tooLarge, unpacksBeyond } from '../../../shared/limits';
import { MIB } from '../../../shared/sizes';
import { errorAt, type Place } from './chunk';
import { TOO_DEEP, xmlFault } from './xml';

export type XmlAttributes = Record<string, string | undefined>;

/** Gets the local names of elements, and at an element's end the text since the last tag. */
export interface XmlSink {
  open?(name: string, attributes: XmlAttributes): void;
  close?(name: string, text: string): void;
}

export type NumberKind = 'number' | 'date' | 'clock';

const BOOK = 'xl/workbook.xml';
const LITERALS = /"[^"]*"|\\.|\[(?![hms]+\])[^[\]]*\]/gi;
/** Of a part that is held in memory, as the shared texts are. */
const MAX_HELD_PART_BYTES = 256 * MIB;
const MAX_SHEETS = 10_000;
/** Excel ends a cell at 32,767 characters. A text may be in many cells, each of which gets a copy. */
const MAX_TEXT_LENGTH = 2 ** 17;
const LONG_TEXT = `a cell has more than ${MAX_TEXT_LENGTH} characters, the most that one of a workbook may have.`;
/** What such a text comes to if all of it is escaped. */
const MAX_BYTES_BETWEEN_TAGS = 16 * MAX_TEXT_LENGTH;

function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

/** Undoes the escapes in which a workbook holds control characters. */
export function unescaped(text: string): string {
  return text.replace(/_x([\dA-F]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

/** The parts of an xlsx file that its sheets refer to. */
export class Workbook {
  readonly sheets: { name: string; part: string; isHidden: boolean }[] = [];
  /** By a cell's style. */
  readonly numberKinds: NumberKind[] = [];
  countsFrom1904 = false;
  private readonly entries = new Map<string, Entry>();
  private readonly texts: string[] = [];
  /** Parts count each time that they are read, and shared texts each time that they are used. */
  private unpacked = 0;

  /** The shared texts. */
  readonly strings = {
    at: (index: number): string | undefined => {
      const text = this.texts[index] as string | undefined;
      this.count(text?.length ?? 0);
      return text;
    },
  };

  private constructor(
    private readonly zip: ZipFile,
    private readonly place: Place,
  ) {}

  static async open(path: string, place: Place): Promise<Workbook> {
    const book = new Workbook(await yauzl.openPromise(path, { autoClose: false }), place);
    try {
      await book.load();
      return book;
    } catch (error) {
      book.close();
      throw error;
    }
  }

  close(): void {
    this.zip.close();
  }

  /** Parses a part step by step, and after each gives the share that is done. */
  async *stream(part: string, sink: XmlSink): AsyncGenerator<number> {
    const entry = this.entries.get(part);
    if (!entry) throw new Error(`it lacks ${part}`);
    checkRatio(part, entry.compressedSize, entry.uncompressedSize);
    this.count(entry.uncompressedSize);
    const parser = new SaxesParser();
    let depth = 0;
    let text = '';
    let done = 0;
    let checksum = 0;
    let doneAtTag = 0;
    const addText = (more: string): void => void (text += more);
    parser.on('text', addText);
    parser.on('cdata', addText);
    parser.on('opentag', ({ name, attributes }) => {
      if (++depth > MAX_NESTING) throw tooLarge(TOO_DEEP);
      text = '';
      doneAtTag = done;
      sink.open?.(localName(name), attributes);
    });
    parser.on('closetag', ({ name }) => {
      depth--;
      sink.close?.(localName(name), text);
    });
    parser.on('error', ({ message }) => {
      throw new Error(xmlFault(message));
    });
    const decoder = new TextDecoder('utf-8', { fatal: true });
    for await (const bytes of (await this.zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
      parser.write(decoder.decode(bytes, { stream: true }));
      done += bytes.length;
      // yauzl checks only the size.
      checksum = crc32(bytes, checksum);
      if (done === entry.uncompressedSize && checksum !== entry.crc32)
        throw new Error(`${part} fails its checksum`);
      if (done - doneAtTag > MAX_BYTES_BETWEEN_TAGS) throw tooLarge(LONG_TEXT);
      yield done / entry.uncompressedSize;
    }
    parser.close();
  }

  private count(bytes: number): void {
    checkRatio('the workbook', this.zip.fileSize, (this.unpacked += bytes));
  }

  private async read(part: string | undefined, sink: XmlSink): Promise<void> {
    if (part === undefined) return;
    if ((this.entries.get(part)?.uncompressedSize ?? 0) > MAX_HELD_PART_BYTES)
      throw unpacksBeyond(part, MAX_HELD_PART_BYTES);
    for await (const _ of this.stream(part, sink));
  }

  private async load(): Promise<void> {
    for await (const entry of this.zip.eachEntry()) this.entries.set(entry.fileName, entry);
    if (!this.entries.has(BOOK)) {
      const fix = 'Unpack it, or if it is a spreadsheet of another kind, save it as .xlsx or CSV.';
      throw errorAt('BAD_FILE', this.place, 1, `the file is a zip archive, but no xlsx workbook. ${fix}`);
    }
    const links = new Map<string | undefined, { type: string; part: string }>();
    await this.read('xl/_rels/workbook.xml.rels', {
      open(_, { Id: id, Type: type = '', Target: target = '' }) {
        links.set(id, { type: posix.basename(type), part: posix.resolve('/xl', target).slice(1) });
      },
    });
    await this.read(BOOK, {
      open: (element, attributes) => {
        if (element === 'workbookPr') this.countsFrom1904 ||= /^(1|true)$/.test(attributes.date1904 ?? '');
        if (element !== 'sheet') return;
        const id = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1];
        const link = links.get(id);
        const { name = '', state = 'visible' } = attributes;
        if (link?.type === 'worksheet')
          this.sheets.push({ name, part: link.part, isHidden: state !== 'visible' });
        if (this.sheets.length > MAX_SHEETS)
          throw tooLarge(`there are more than ${MAX_SHEETS} sheets, the most that a workbook may have.`);
      },
    });
    const partOf = (type: string): string | undefined =>
      [...links.values()].find((link) => link.type === type)?.part;
    await this.read(partOf('styles'), this.styleSink());
    await this.read(
      partOf('sharedStrings'),
      richText('si', (text) => this.texts.push(text)),
    );
  }

  private styleSink(): XmlSink {
    const codes = new Map<string | undefined, NumberKind>();
    let list = '';
    return {
      open: (element, { numFmtId: id, formatCode }) => {
        if (/^(numFmts|cellStyleXfs|cellXfs|dxfs)$/.test(element)) list = element;
        if (element === 'numFmt' && list === 'numFmts') codes.set(id, numberKind(Number(id), formatCode));
        if (element === 'xf' && list === 'cellXfs')
          this.numberKinds.push(codes.get(id) ?? numberKind(Number(id), undefined));
      },
    };
  }
}

/** Joins the runs of text in each `container`, without their phonetic guides. */
export function richText(container: string, give: (text: string) => void): Required<XmlSink> {
  let joined = '';
  let isGuide = false;
  return {
    open(element) {
      if (element === 'rPh') isGuide = true;
    },
    close(element, text) {
      if (element === 'rPh') isGuide = false;
      else if (element === 't' && !isGuide) {
        if ((joined += text).length > MAX_TEXT_LENGTH) throw tooLarge(LONG_TEXT);
      } else if (element === container) {
        give(unescaped(joined));
        joined = '';
      }
    },
  };
}

/** The built-in formats have ids and no codes. */
function numberKind(id: number, code: string | undefined): NumberKind {
  if (code === undefined) {
    if ((id >= 18 && id <= 21) || id === 45 || id === 47) return 'clock';
    return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? 'date' : 'number';
  }
  const letters = code.replace(LITERALS, '');
  if (/\[/.test(letters)) return 'number';
  if (/[dy]/i.test(letters)) return 'date';
  return /[hs]/i.test(letters) ? 'clock' : /m/i.test(letters) ? 'date' : 'number';
}

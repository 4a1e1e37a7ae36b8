import { WakelineError } from '../../../shared/errors';
import { damaged, errorAt, type Place, type SharedPiece, type SheetPiece, type TableRow } from './chunk';
import { findHeader, HEADER_SAMPLE_ROWS, isFiller } from './header';
import { millisOfSerial } from './serial-dates';
import { richText, unescaped, Workbook, type XmlAttributes, type XmlSink } from './workbook';

const DAYS_TO_1904 = 1462;
const MAX_SERIAL = 2_958_466;
const MAX_SHEET_COLUMNS = 16_384;
/** What a cell takes in memory besides its text. */
const CELL_BYTES = 24;
const POINTED = /^\D*\d{1,3}\.\d{3}\D*$/;

/** Cuts a sheet into runs of rows. Unless one is named, it is the first visible sheet that holds a table. */
export async function* cutSheet(
  path: string,
  name: string,
  chunkBytes: number,
  wanted?: string,
): AsyncGenerator<SharedPiece> {
  const place: Place = { name, format: 'xlsx' };
  let book: Workbook | undefined;
  try {
    book = await Workbook.open(path, place);
    const sheets = book.sheets.map((sheet) => sheet.name);
    const candidates = book.sheets.filter((sheet) => (wanted ? sheet.name === wanted : !sheet.isHidden));
    if (wanted && candidates.length === 0) {
      const message = `${name} has no sheet "${wanted}". Choose one (--sheet) of: ${sheets.join(', ')}.`;
      throw new WakelineError('BAD_FILE', message, sheets);
    }
    for (const [index, sheet] of candidates.entries()) {
      let isTable = false;
      for await (const { share, ...table } of readTable(book, sheet.part, chunkBytes)) {
        if (!isTable) await refuseTwins(book, name, table.header, candidates.slice(index));
        isTable = true;
        yield { piece: { format: 'xlsx', sheets, sheet: sheet.name, ...table }, share };
      }
      if (isTable) return;
    }
    throw errorAt(
      'BAD_FILE',
      place,
      1,
      `${wanted ? 'the sheet' : 'the workbook'} has no table with a header row.`,
    );
  } catch (error) {
    throw error instanceof WakelineError ? error : damaged(place, 1, 'workbook', error);
  } finally {
    book?.close();
  }
}

/** Of sheets with the same columns, the first may be a part of the data or the wrong version of it. */
async function refuseTwins(
  book: Workbook,
  name: string,
  header: string[],
  [first, ...others]: Workbook['sheets'],
): Promise<void> {
  const twins = [first.name];
  for (const { name: other, part } of others) {
    for await (const table of readTable(book, part, 0)) {
      if (header.filter((column) => table.header.includes(column)).length > header.length / 2)
        twins.push(other);
      break;
    }
  }
  if (twins.length === 1) return;
  const message = `${name} has sheets with the same columns: ${twins.join(', ')}. Import one at a time (--sheet).`;
  throw new WakelineError('AMBIGUOUS_SHEET', message, twins);
}

type TablePart = Pick<SheetPiece, 'header' | 'rows' | 'dateColumns' | 'pointedColumns'> & {
  line: number;
  share: number;
};

async function* readTable(book: Workbook, part: string, chunkBytes: number): AsyncGenerator<TablePart> {
  const sheet = new SheetRows(book);
  let found: ReturnType<typeof findHeader>;
  for await (const share of book.stream(part, sheet)) {
    const isReady = sheet.bytes >= chunkBytes && (found || sheet.rows.length >= HEADER_SAMPLE_ROWS);
    if (!isReady && share < 1) continue;
    const taken = sheet.take();
    found ??= findHeader(taken.slice(0, HEADER_SAMPLE_ROWS));
    if (!found) return;
    const { header, row } = found;
    const rows = taken.filter(({ cells, line }) => line > row.line && !isFiller(cells, header));
    yield {
      header,
      rows,
      dateColumns: [...sheet.dateColumns],
      pointedColumns: [...sheet.pointedColumns],
      line: rows[0]?.line ?? row.line,
      share,
    };
  }
}

class SheetRows implements XmlSink {
  rows: TableRow[] = [];
  bytes = 0;
  readonly dateColumns = new Set<number>();
  readonly pointedColumns = new Set<number>();
  private cells: string[] = [];
  private line = 0;
  private column = 0;
  private cell: XmlAttributes = {};
  private readonly inline = richText('is', (text) => this.put(text));

  constructor(private readonly book: Workbook) {}

  take(): TableRow[] {
    this.bytes = 0;
    return this.rows.splice(0);
  }

  open(element: string, attributes: XmlAttributes): void {
    if (element === 'row') {
      this.line = Number(attributes.r ?? this.line + 1);
      this.column = -1;
    } else if (element === 'c') {
      this.cell = attributes;
      this.column = attributes.r ? columnOf(attributes.r) : this.column + 1;
    } else {
      this.inline.open(element, attributes);
    }
  }

  close(element: string, text: string): void {
    if (element === 'v') {
      if (text !== '') this.put(this.textOf(text));
    } else if (element === 'row' && this.cells.length > 0) {
      this.rows.push({ cells: this.cells, line: this.line });
      this.bytes += this.cells.length * CELL_BYTES;
      this.cells = [];
    } else {
      this.inline.close(element, text);
    }
  }

  private put(text: string): void {
    if (text === '') return;
    if (this.column >= MAX_SHEET_COLUMNS) throw new Error(`row ${this.line} is wider than a sheet can be`);
    while (this.cells.length < this.column) this.cells.push('');
    this.cells[this.column] = text;
    this.bytes += text.length;
    if ((this.cell.t ?? 'n') !== 'n' && POINTED.test(text)) this.pointedColumns.add(this.column);
  }

  private textOf(value: string): string {
    const { t: type = 'n', s: style = 0 } = this.cell;
    if (type === 's') {
      const text = this.book.strings.at(Number(value));
      if (text === undefined) throw new Error(`row ${this.line} refers to a text that it lacks`);
      return text;
    }
    if (type === 'b') return String(value === '1' || value === 'true');
    // An error such as #N/A is no value.
    if (type === 'e') return '';
    if (type === 'd') this.dateColumns.add(this.column);
    if (type !== 'n') return unescaped(value);
    const number = Number(value);
    const kind = this.book.numberKinds[Number(style)] ?? 'number';
    if (kind === 'number' || !(Math.abs(number) < MAX_SERIAL))
      return /^-?\d+$/.test(value) ? value : numberText(number);
    if (kind === 'clock' && number < 1) return isoOfSerial(number).slice(11);
    this.dateColumns.add(this.column);
    // The 1900 system counts a 29 February 1900, which there never was.
    const iso = isoOfSerial(number + (this.book.countsFrom1904 ? DAYS_TO_1904 : Number(number < 60)));
    // A bare date can be joined with a column that has the time of day.
    return Number.isInteger(number) ? iso.slice(0, 10) : iso;
  }
}

/** A sheet keeps 15 digits, so a longer number must not pass for an exact one. */
function numberText(number: number): string {
  return Math.abs(number) < 1e15 ? String(number) : number.toExponential();
}

function isoOfSerial(serial: number): string {
  return new Date(millisOfSerial(serial)).toISOString().slice(0, -1);
}

/** 0 for `A7`, 26 for `AA7`. */
function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 0x41; at++)
    column = column * 26 + reference.charCodeAt(at) - 0x40;
  return column - 1;
}

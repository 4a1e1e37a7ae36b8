import { crc32 } from 'node:zlib';

/** A text, or a number with its style: 0 general, 1 a built-in date, 2 a custom date, 3 a custom number. */
export type Cell = string | [value: number, style: number];

const STYLES = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="dd/mm/yyyy\\ hh:mm"/>
  <numFmt numFmtId="165" formatCode="[Red]0.0 &quot;days&quot;"/></numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
  <cellXfs><xf numFmtId="0"/><xf numFmtId="22"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>`;

export function workbook(sheets: Record<string, Cell[][]>, countsFrom1904 = false): Buffer {
  const strings: string[] = [];
  const cellXml = (cell: Cell, reference: string): string => {
    if (typeof cell !== 'string') return `<c r="${reference}" s="${cell[1]}"><v>${cell[0]}</v></c>`;
    if (cell.startsWith('user')) return `<c r="${reference}" t="inlineStr"><is><t>${cell}</t></is></c>`;
    return cell && `<c r="${reference}" t="s"><v>${strings.push(cell) - 1}</v></c>`;
  };
  const rowXml = (cells: Cell[], row: number): string =>
    `<row r="${row + 1}">${cells.map((cell, column) => cellXml(cell, `${'ABCDEFGHI'[column]}${row + 1}`)).join('')}</row>`;
  const link = (id: string, type: string) => `<Relationship Id="${id}" Type="x/${type}" Target="${id}.xml"/>`;
  const names = Object.keys(sheets);
  const parts = Object.entries(sheets).map(([name, rows]) => [
    `xl/${name}.xml`,
    `<worksheet><sheetData>${rows.map(rowXml).join('')}</sheetData></worksheet>`,
  ]);
  const runs = strings.map(
    (text) => `<si><r><t>${text[0]}</t></r><r><t>${text.slice(1)}</t></r><rPh><t>x</t></rPh></si>`,
  );
  return zip([
    ...parts,
    ['xl/styles.xml', STYLES],
    ['xl/strings.xml', `<sst>${runs.join('')}</sst>`],
    [
      'xl/workbook.xml',
      `<workbook><workbookPr date1904="${countsFrom1904}"/><sheets>${names.map((name) => `<sheet name="${name}" r:id="${name}"/>`).join('')}</sheets></workbook>`,
    ],
    [
      'xl/_rels/workbook.xml.rels',
      `<Relationships>${link('styles', 'styles')}${link('strings', 'sharedStrings')}${names.map((name) => link(name, 'worksheet')).join('')}</Relationships>`,
    ],
  ]);
}

/** An archive of stored files. */
export function zip(files: string[][]): Buffer {
  const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
  const bodies: Buffer[] = [];
  const directory: Buffer[] = [];
  for (const [name, text] of files) {
    const content = Buffer.from(text);
    const shared = Buffer.concat([
      Buffer.of(20, 0),
      words(0, 0, crc32(content), content.length, content.length, name.length),
    ]);
    const offset = Buffer.concat(bodies).length;
    bodies.push(words(0x04034b50), shared, Buffer.from(name), content);
    directory.push(
      words(0x02014b50),
      Buffer.of(20, 0),
      shared,
      Buffer.alloc(10),
      words(offset),
      Buffer.from(name),
    );
  }
  const [body, listing] = [bodies, directory].map((list) => Buffer.concat(list));
  return Buffer.concat([
    body,
    listing,
    words(0x06054b50, 0, files.length * 0x10001, listing.length, body.length),
    Buffer.alloc(2),
  ]);
}

export const WESTERN = 'windows-1252';

/** What spreadsheets save other than Unicode: the WHATWG label of each, by the name that jschardet has for it. */
export const LEGACY_ENCODINGS: Record<string, string> = {
  cp1252: WESTERN,
  cp1250: 'windows-1250',
  cp1251: 'windows-1251',
  cp1253: 'windows-1253',
  cp1254: 'windows-1254',
  cp1255: 'windows-1255',
  cp1256: 'windows-1256',
  cp1257: 'windows-1257',
  cp874: 'windows-874',
  'iso8859-2': 'iso-8859-2',
  'koi8-r': 'koi8-r',
  'mac-roman': 'macintosh',
  cp932: 'shift_jis',
  gb18030: 'gb18030',
  big5hkscs: 'big5',
  cp949: 'euc-kr',
};

const MARKS = Object.entries({
  'utf-8': [0xef, 0xbb, 0xbf],
  'utf-16le': [0xff, 0xfe],
  'utf-16be': [0xfe, 0xff],
});

/** The encoding that a byte order mark states. */
export function markedEncoding(bytes: Uint8Array): string | undefined {
  return MARKS.find(([, mark]) => mark.every((byte, at) => bytes[at] === byte))?.[0];
}

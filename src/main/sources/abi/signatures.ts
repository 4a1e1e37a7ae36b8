import * as Abi from 'ox/Abi';
import { reasonOf, WakelineError } from '../../../shared/errors';

const COMMENT = /\/\/.*|\/\*[^]*?(\*\/|$)/g;
const NOT_AN_EVENT = /^($|function |error |constructor\(|fallback\(|receive\()/;
const MOST_CHARACTERS = 5000;
const MOST_STRUCTS = 100;
/** Over all events of a text, with each struct written out wherever it is used. */
const MOST_WORDS = 1_000_000;

/** Cuts at each semicolon or line break outside brackets. */
function declarationsIn(text: string): string[] {
  const declarations = [''];
  let depth = 0;
  for (const [piece] of text.replace(COMMENT, '').matchAll(/[^;\n(){}]+|[^]/g)) {
    depth += '({'.includes(piece) ? 1 : ')}'.includes(piece) ? -1 : 0;
    if (depth > 0 || !';\n'.includes(piece)) declarations[declarations.length - 1] += piece;
    else declarations.push('');
  }
  return declarations.map((each) =>
    each
      .replace(/\s+/g, ' ')
      .replace(/ ?\( ?/g, '(')
      .replace(/ \)/g, ')')
      .trim(),
  );
}

const wordsOf = (text: string): string[] => text.match(/[\w$]+/g) ?? [];

/** Structs that hold each other twice double with each step, and the parser writes them all out. */
class Structs {
  private readonly lines: Map<string, string>;
  private spareWords = MOST_WORDS;

  constructor(lines: string[]) {
    this.lines = new Map(lines.map((line) => [wordsOf(line)[1], line]));
  }

  /** The declarations that a signature needs. */
  usedBy(signature: string): string[] {
    const used = new Set<string>();
    const visit = (text: string, around: string[]): void => {
      if (text.length > MOST_CHARACTERS) throw new Error(`It has over ${MOST_CHARACTERS} characters.`);
      if ((this.spareWords -= wordsOf(text).length) < 0)
        throw new Error(`With their structs written out, the signatures have over ${MOST_WORDS} words.`);
      for (const [, type] of text.matchAll(/[({,;] ?([\w$]+)/g)) {
        const line = this.lines.get(type);
        if (line === undefined || around.includes(line)) continue;
        used.add(line);
        visit(line, [...around, line]);
      }
    };
    visit(signature, []);
    return [...used];
  }
}

/** Events as JSON has them, from declarations as Solidity has them or one signature a line. `event` may be left out. */
export function parseSignatures(text: string): unknown[] {
  const declarations = declarationsIn(text).filter((line) => !NOT_AN_EVENT.test(line));
  const structs = declarations.filter((line) => line.startsWith('struct '));
  if (structs.length > MOST_STRUCTS)
    throw new WakelineError(
      'BAD_FILE',
      `Signatures may declare ${MOST_STRUCTS} structs. Give the ABI as JSON.`,
    );
  const known = new Structs(structs);
  return declarations
    .filter((line) => !line.startsWith('struct '))
    .flatMap((line) => {
      const signature = line.replace(/^event | anonymous$/g, '');
      try {
        // ethers writes a struct as `tuple(…)`, and an ABI has no `payable`.
        const items = Abi.from([
          ...known.usedBy(signature),
          `event ${signature.replace(/\btuple\(/g, '(').replace(/\baddress payable\b/g, 'address')}`,
        ] as readonly string[]);
        return items.map((item) => ({ ...item, anonymous: line.endsWith(' anonymous') }));
      } catch (error) {
        throw new WakelineError(
          'BAD_FILE',
          `"${signature.slice(0, 200)}" is not an event such as Staked(address indexed user, uint256 amount). ${reasonOf(error).split('\n')[0]}`,
        );
      }
    });
}

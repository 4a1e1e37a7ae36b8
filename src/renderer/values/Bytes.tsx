import type { ReactNode } from 'react';
import { plural } from '../format';
import { CopyButton } from './CopyButton';
import { Unknown } from './Unknown';

const WORD_DIGITS = 64;
const MAX_WORDS = 128;

interface Props {
  value: string | null;
  what: string;
  open?: boolean;
}

/** ABI data, a word a line. Call data starts with a selector, which gets a line of its own. */
export function Bytes({ value, what, open }: Props): ReactNode {
  if (value === null) return <Unknown />;
  const digits = value.slice(2);
  if (!digits) return <span className="muted">empty</span>;

  const start = digits.length % WORD_DIGITS === 8 ? 8 : 0;
  const end = start + MAX_WORDS * WORD_DIGITS;
  const words = digits.slice(start, end).match(/.{1,64}/g) ?? [];
  return (
    <div className="bytes">
      <details open={open}>
        <summary>
          {start > 0 && <code>0x{digits.slice(0, start)} </code>}
          {plural(digits.length / 2, 'byte')}{' '}
        </summary>
        <div className="words" tabIndex={0}>
          {words.map((word, index) => {
            const significant = word.replace(/^0+(?=.)/, '');
            return (
              <code key={index}>
                <span className="padding">{word.slice(0, -significant.length)}</span>
                {significant}
              </code>
            );
          })}
          {digits.length > end && <span className="muted">Copy the {what} to see the rest.</span>}
        </div>
      </details>
      <CopyButton text={value} what={what} />
    </div>
  );
}

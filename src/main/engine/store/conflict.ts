import { WakelineError } from '../../../shared/errors';
import { fromOrigin, STORED } from './batch';

const SHOWN_CHARACTERS = 80;

export function describeOrigin(inputLabels: readonly string[], origin: number): string {
  if (origin === STORED) return 'the store';
  const { input, line } = fromOrigin(origin);
  return `${inputLabels[input]} ${line}`;
}

export interface Statement {
  origin: number;
  /** Such as "block 7 has hash". */
  subject: string;
  value: string;
}

/** Two statements that cannot both be true. The message starts at one that is being imported. */
export function conflict(
  inputLabels: readonly string[],
  earlier: Statement,
  later: Statement,
): WakelineError {
  const [blamed, other] = later.origin === STORED ? [earlier, later] : [later, earlier];
  const place = ({ origin }: Statement): string => describeOrigin(inputLabels, origin);
  const say = ({ subject, value }: Statement): string =>
    `${subject} ${value.length > SHOWN_CHARACTERS ? `${value.slice(0, SHOWN_CHARACTERS)}…` : value}`;
  return new WakelineError(
    'CONFLICT',
    `${place(blamed)}: ${say(blamed)}, but in ${place(other)}${other.origin === STORED ? '' : ','} ${say(other)}. ` +
      'Data from another chain or fork needs a dataset of its own. Nothing was imported.',
  );
}

// A Starknet chain's id is a felt that spells a name in ASCII. The dataset's fact is that name, such as SN_MAIN, or
// else the felt in short form.
import { WakelineError } from '../../../shared/errors';
import { feltText, readFelt } from './felt';

/** Not starting with a digit, so that no name reads as a number. */
const NAME = /^[a-z_][\x20-\x7e]{0,30}$/i;

/** The fact for an id that is given as a name or as a felt. */
export function chainName(id: string | number): string {
  const text = String(id);
  const felt = readFelt(text);
  if (felt) {
    const spelled = felt.toString('latin1').replace(/^\0+/, '');
    return NAME.test(spelled) ? spelled : feltText(felt);
  }
  if (NAME.test(text)) return /^sn_/i.test(text) ? text.toUpperCase() : text;
  throw new WakelineError(
    'BAD_REQUEST',
    `"${text}" is no Starknet chain id. Give a name of up to 31 characters, such as SN_MAIN, or a felt.`,
  );
}

/** As `starknet_chainId` gives it. */
export function chainFelt(name: string): string {
  return NAME.test(name) ? `0x${Buffer.from(name, 'latin1').toString('hex')}` : name;
}

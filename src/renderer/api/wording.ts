/** The command line's flags that the engine's messages name, and where the same choice is in the page. */
const PLACES: Record<string, string> = {
  'skip-bad-rows': ' under Options',
  encoding: ' under Options',
  address: ' under Options',
  'chain-id': ' under Options',
  covers: ' under Options',
  sheet: '',
  case: '',
  decimal: '',
  time: '',
  'time-format': '',
  'on-overlap': '',
  'fold-case': '',
};
const FLAG = new RegExp(` \\(--(${Object.keys(PLACES).join('|')})\\)`, 'g');

export function inPageTerms(message: string): string {
  return message
    .replace('Choose its encoding (--encoding)', 'Choose its encoding')
    .replace(FLAG, (_, flag: string) => PLACES[flag])
    .replace('import with --chain-id', 'import with a chain id under Options');
}

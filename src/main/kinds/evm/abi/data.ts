// The arguments that are not indexed, where some are strings, byte strings, arrays or structs.
import type { ArgValue } from '../../../../shared/evm';
import { namesOf, type Parameter } from './definition';
import { oxParameters } from './ox';

const LAST_DIMENSION = /\[\d*\]$/;
/** Elements may all point at one long string, which a decoder copies for each. So such data has a limit. */
const MOST_BYTES_WITH_TEXT_LISTS = 128 * 1024;

export const isList = ({ type }: Parameter): boolean => LAST_DIMENSION.test(type);
export const hasNamedMembers = ({ components }: Parameter): boolean => !!components?.some(({ name }) => name);

/** Without names, so that ox gives every struct as an array. It knows no `function`, which is 24 bytes. */
function bare({ type, components }: Parameter): Parameter {
  return { type: type.replace('function', 'bytes24'), components: components?.map(bare) };
}

function hasTextList(parameter: Parameter, isListed = false): boolean {
  const repeats = isListed || isList(parameter);
  if (parameter.components) return parameter.components.some((member) => hasTextList(member, repeats));
  return repeats && /^(string|bytes)\b/.test(parameter.type);
}

function shown(parameter: Parameter, value: unknown): ArgValue {
  if (!Array.isArray(value)) return typeof value === 'boolean' ? value : String(value);
  if (isList(parameter)) {
    const element = { ...parameter, type: parameter.type.replace(LAST_DIMENSION, '') };
    return value.map((each) => shown(element, each));
  }
  const { components = [] } = parameter;
  const members = components.map((member, at) => shown(member, value[at]));
  if (!hasNamedMembers(parameter)) return members;
  return Object.fromEntries(namesOf(components).map((name, at) => [name, members[at]]));
}

/** Gives undefined for data that does not start with the exact encoding of some values. */
export function dataDecoder(parameters: Parameter[]): (data: Buffer) => ArgValue[] | undefined {
  const types = parameters.map(bare);
  const mostBytes = parameters.some((each) => hasTextList(each)) ? MOST_BYTES_WITH_TEXT_LISTS : Infinity;
  return (data) => {
    if (data.length > mostBytes) return undefined;
    const { decode, encode } = oxParameters();
    let values: unknown[];
    try {
      values = [...decode(types, data, { checksumAddress: false })];
      // Decoding alone would cut an address to size, and replace what is not UTF-8.
      if (!data.toString('hex').startsWith(encode(types, values).slice(2))) return undefined;
    } catch {
      return undefined;
    }
    return parameters.map((parameter, at) => shown(parameter, values[at]));
  };
}

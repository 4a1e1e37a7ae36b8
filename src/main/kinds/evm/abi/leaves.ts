import type { ArgValue } from '../../../../shared/evm';
import { hasNamedMembers, isList } from './data';
import { namesOf, type Parameter } from './definition';
import type { Argument, Layout } from './layout';
import { bytesOf, WORD_BYTES } from './words';

/** What a query field `arg.PATH` stands for in one layout: an argument, or a member of a struct in one. */
export interface Leaf {
  path: string;
  /** Of one value, so never an array or a struct. */
  type: string;
  layout: Layout;
  argument: Argument;
  /** It lies in an array, so an event has any number of values. */
  repeats: boolean;
  /** Its values in an event's data, as `bytesOf` gives them. None if the layout does not fit the data. */
  valuesIn(data: Buffer): Buffer[];
}

type PickValues = (value: ArgValue) => ArgValue[];
type Branch = Omit<Leaf, 'layout' | 'argument' | 'valuesIn'> & { pick: PickValues };

function branchesOf(parameter: Parameter, path: string): Branch[] {
  const { type, components } = parameter;
  const depth = type.split('[').length - 1;
  const elements: PickValues = (value) => ([value] as unknown[]).flat(depth) as ArgValue[];
  const repeats = isList(parameter);
  if (!components)
    return [{ path, type: type.split('[')[0].replace('function', 'bytes24'), repeats, pick: elements }];
  return namesOf(components).flatMap((name, at) => {
    const key = hasNamedMembers(parameter) ? name : at;
    return branchesOf(components[at], `${path}.${name}`).map((branch) => ({
      ...branch,
      repeats: repeats || branch.repeats,
      pick: (value) =>
        elements(value).flatMap((struct) => branch.pick((struct as Record<string, ArgValue>)[key])),
    }));
  });
}

export function leavesOf(layout: Layout): Leaf[] {
  const { decodeData } = layout;
  return layout.args.flatMap((argument): Leaf[] => {
    const { name, type, position } = argument;
    if (argument.isIndexed || !decodeData) {
      const at = position * WORD_BYTES;
      const valuesIn = (data: Buffer): Buffer[] =>
        !argument.isIndexed && layout.fitsData(data) ? [data.subarray(at, at + WORD_BYTES)] : [];
      return [{ path: name, type, layout, argument, repeats: false, valuesIn }];
    }
    return branchesOf(argument.parameter, name).map(({ pick, ...branch }) => ({
      ...branch,
      layout,
      argument,
      valuesIn(data) {
        const values = decodeData(data);
        if (!values) return [];
        return pick(values[position]).map((value) => bytesOf(branch.type, value as string | boolean));
      },
    }));
  });
}

import { CircleQuestionMark } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { Field } from '../ui/Field';
import { Menu } from '../ui/Menu';

const BY_KIND = {
  evm: {
    'type:Transfer': 'Events with this name',
    'address:0xc02a…': 'Emitted by this contract',
    '0xc02a…': 'This address as the emitter or in a topic',
    'block:100..200': 'A range, with both ends; also >, >=, <, <=',
    'arg.value:>1e18': 'An argument, raw; or in a labelled token’s units: >1000USDC',
    'data:0x00ff*': 'Starts with',
    'has:topic3': 'The field is there',
  },
  starknet: {
    'type:Transfer': 'Events with this name',
    'address:0x49d3…': 'Emitted by this contract',
    'key1:0x1176…': 'With this key in second place',
    'block:100..200': 'A range, with both ends; also >, >=, <, <=',
    'has:key2': 'The field is there',
  },
  log: {
    'activity:"Send Fine"': 'Events of this activity',
    '"org:resource":Pete': 'With this value in an attribute',
    urgent: 'With this word anywhere',
    'amount:100..200': 'A range, with both ends; also >, >=, <, <=',
    'case:A17*': 'Starts with',
    'has:amount': 'The attribute is there',
  },
};
const COMMON = {
  'time:2024-01-05': 'A whole day in the dataset’s zone',
  '-a': 'Everything else; the same as NOT',
  'a (b OR c)': 'A space means AND',
};
const WHOLE_CASES = {
  'with(a)': 'Cases that have an event matching a',
  'starts(a), ends(a)': 'Whose first, or last, event matches',
  'follows(a -> b)': 'With a directly followed by b',
  'eventually(a -> b)': 'With b at any time after a',
  'variant("A" -> "B")': 'With exactly these activities',
  'case.duration:>2d': 'By duration, in s, m, h, d or w',
  'case.events:>=5': 'By number of events',
  'case.start:2024-01': 'Started in; case.end is completed in',
  'case.within:FROM..TO': 'Contained in; case.during is intersecting',
};

export function SyntaxHelp({ dataset }: { dataset: DatasetSummary }): ReactNode {
  const list = (examples: Record<string, string>) => (
    <dl className="fields">
      {Object.entries(examples).map(([example, meaning]) => (
        <Field key={example} name={example}>
          {meaning}
        </Field>
      ))}
    </dl>
  );
  return (
    <Menu
      label="Syntax help"
      className="syntax-help"
      buttonClassName="icon-button"
      face={<CircleQuestionMark />}
    >
      {() => (
        <>
          {list({ ...BY_KIND[dataset.kind], ...COMMON })}
          <hr />
          <small>Whole cases. Each test sees the events that the terms to its left selected.</small>
          {list(WHOLE_CASES)}
        </>
      )}
    </Menu>
  );
}

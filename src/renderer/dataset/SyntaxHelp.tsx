import { CircleQuestionMark } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import { Field } from '../ui/Field';

const EXAMPLES = {
  'type:Transfer': 'Events with this name',
  'address:0xc02a…': 'Emitted by this contract',
  '0xc02a…': 'This address as the emitter or in a topic',
  'block:100..200': 'A range, with both ends; also >, >=, <, <=',
  'time:2024-01-05': 'A whole day in UTC',
  'data:0x00ff*': 'Starts with',
  'has:topic3': 'The field is there',
  '-type:Approval': 'Everything else; the same as NOT',
  'a (b OR c)': 'A space means AND',
};

export function SyntaxHelp({ fields }: { fields: string[] }): ReactNode {
  const id = useId();
  return (
    <>
      <button type="button" className="button" popoverTarget={id}>
        <CircleQuestionMark /> Syntax
      </button>
      <section id={id} popover="auto" className="menu syntax-help" aria-label="Syntax help">
        <dl className="fields">
          {Object.entries(EXAMPLES).map(([example, meaning]) => (
            <Field key={example} name={example}>
              {meaning}
            </Field>
          ))}
        </dl>
        <hr />
        <p>
          Fields: <code>{fields.join(', ')}</code>
        </p>
      </section>
    </>
  );
}

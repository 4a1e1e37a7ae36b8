import type { ReactNode } from 'react';
import type { ErrorData } from '../../shared/errors';
import type { LogPreview } from '../../shared/log';
import { ANSWER_PARAMS, type AnswerParam } from '../../shared/questions';
import { spellTime } from '../time';
import type { ImportOptions } from './use-import-job';

export type Answer = Pick<ImportOptions, AnswerParam>;

interface Choice {
  title: string;
  effect?: string;
  answer: Answer;
}

const ON_OVERLAP: Choice[] = [
  { title: 'Skip', effect: 'Add only the events that are new.', answer: { onOverlap: 'skip' } },
  {
    title: 'Replace',
    effect: 'Swap the repeated events for the file’s versions, and add the new ones.',
    answer: { onOverlap: 'replace' },
  },
  {
    title: 'Append',
    effect: 'Add every row, so that repeated events count twice.',
    answer: { onOverlap: 'append' },
  },
];

const DECIMALS: Choice[] = [
  {
    title: 'Point',
    effect: '1,234.5 is a number, and 1,234 is over a thousand.',
    answer: { decimal: 'point' },
  },
  {
    title: 'Comma',
    effect: '1.234,5 is a number, and 1.234 is over a thousand.',
    answer: { decimal: 'comma' },
  },
  { title: 'Neither', effect: 'Keep such columns as text.', answer: { decimal: 'neither' } },
];

/** None if the error is no question that a click can answer. */
export function choicesFor(
  { code, choices = [] }: ErrorData,
  preview: LogPreview | undefined,
  zone: string,
): Choice[] {
  if (code === 'OVERLAP') return ON_OVERLAP.filter(({ answer }) => choices.includes(answer.onOverlap!));
  if (code === 'AMBIGUOUS_NUMBER') return DECIMALS;
  const param = ANSWER_PARAMS[code];
  if (!param) return [];
  return choices.map((choice) => {
    const example = preview?.timeFormats.find(({ format }) => format === choice)?.example;
    return {
      title: choice,
      effect: example && `The first row is ${spellTime(example, zone)}.`,
      answer: { [param]: choice },
    };
  });
}

interface Props {
  question: string;
  choices: Choice[];
  onAnswer: (answer: Answer) => void;
  onBack: () => void;
}

export function ImportQuestion({ question, choices, onAnswer, onBack }: Props): ReactNode {
  return (
    <>
      <p role="alert">{question}</p>
      <div className="choices">
        {choices.map(({ title, effect, answer }) => (
          <button key={title} className="button" onClick={() => onAnswer(answer)}>
            <strong>{title}</strong> <span className="muted">{effect}</span>
          </button>
        ))}
      </div>
      <footer>
        <button className="button" autoFocus onClick={onBack}>
          Back
        </button>
      </footer>
    </>
  );
}

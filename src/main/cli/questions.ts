import { createInterface } from 'node:readline';
import { WakelineError } from '../../shared/errors';
import { ANSWER_PARAMS, isQuestion, type AnswerParam } from '../../shared/questions';
import type { Params } from '../../shared/requests';
import { tell } from './output';

// An import may end in a question. On a terminal it is asked; elsewhere the error names the option that answers it.

type Answers = Partial<Pick<Params<'import'>, AnswerParam>>;

const optionOf = (param: AnswerParam | undefined): string =>
  param ? `--${param.replace(/[A-Z]/, '-$&').toLowerCase()}` : '--case, --activity and --time';

export const hasTerminal = (): boolean => process.stdin.isTTY && process.stderr.isTTY;

/** Undefined if the user gives no answer. */
export async function choose(choices: readonly string[], signal: AbortSignal): Promise<string | undefined> {
  choices.forEach((choice, at) => tell(`  ${at + 1}) ${choice}`));
  const prompt = (): boolean => process.stderr.write(`Choose 1 to ${choices.length}, or Enter to cancel: `);
  // The terminal does the line editing, so that Ctrl-C stays a signal.
  const lines = createInterface({ input: process.stdin, terminal: false, signal });
  try {
    prompt();
    for await (const line of lines) {
      const answer = line.trim();
      const chosen = choices.find((choice, at) => answer === choice || answer === String(at + 1));
      if (chosen !== undefined || answer === '') return chosen;
      prompt();
    }
    return undefined;
  } finally {
    lines.close();
  }
}

function namingOption({ code, message, choices = [] }: WakelineError, option: string): WakelineError {
  const unsaid = choices.some((choice) => !message.includes(choice));
  const listed = unsaid ? `: ${choices.map((choice) => JSON.stringify(choice)).join(', ')}` : '';
  const hint = !unsaid && /(^|\W)--\w/.test(message) ? '' : ` Choose with ${option}${listed}.`;
  return new WakelineError(code, message + hint, choices);
}

/** Runs `attempt` again with each answer. */
export async function withAnswers<T>(
  mayAsk: boolean,
  signal: AbortSignal,
  attempt: (answers: Answers) => Promise<T>,
): Promise<T> {
  let answers: Answers = {};
  for (;;) {
    try {
      return await attempt(answers);
    } catch (error) {
      if (!(error instanceof WakelineError && isQuestion(error.code))) throw error;
      const param = ANSWER_PARAMS[error.code];
      if (!mayAsk || !hasTerminal() || !param || param in answers || !error.choices?.length) {
        throw namingOption(error, optionOf(param));
      }
      tell(error.message);
      const answer = await choose(error.choices, signal);
      if (answer === undefined) throw new WakelineError('CANCELLED', 'Cancelled.');
      answers = { ...answers, [param]: answer };
    }
  }
}

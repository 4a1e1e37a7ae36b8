import { Command, type ParseOptionsResult } from 'commander';
import type { Params } from '../../shared/requests';
import type { Service } from '../api/service';
import { repeated } from './arguments';
import { withProgress } from './progress';
import { withService } from './session';

export type Selection = Params<'count'>;

/** Takes `-type:Transfer` for a query, where commander would see an unknown option. */
class QueryCommand extends Command {
  override parseOptions(args: string[]): ParseOptionsResult {
    const { operands, unknown } = super.parseOptions(args);
    const rest = unknown.filter((arg) => arg !== '--');
    const options = rest.filter((arg) => arg.startsWith('--') || arg === '-h');
    return { operands: [...operands, ...rest.filter((arg) => !options.includes(arg))], unknown: options };
  }
}

/** Sorts the values of `--case` into FIELD and TYPE=FIELD. */
function caseParams(values: readonly string[]): Pick<Selection, 'case' | 'caseByType'> {
  const pairs = values.map((value) => /^(.+?)=(.*)$/s.exec(value));
  const byType = pairs.flatMap((pair): [string, string][] => (pair ? [[pair[1], pair[2]]] : []));
  return {
    case: values.findLast((_, at) => !pairs[at]),
    caseByType: byType.length > 0 ? Object.fromEntries(byType) : undefined,
  };
}

/** A command on the events that a query selects. The options that the caller adds reach `run` among `params`. */
export function addQueryCommand<P extends Selection>(
  program: Command,
  name: string,
  description: string,
  run: (service: Service, params: P, command: Command) => Promise<void>,
): Command {
  const command = new QueryCommand(name).copyInheritedSettings(program).description(description);
  program.addCommand(command);
  return command
    .argument('<dataset>')
    .argument('[query]', 'such as "type:Transfer -block:<100" or "follows(A -> B) case.duration:>2d"')
    .option('--cases <query>', 'keep the whole cases that have a matching event')
    .option('--case <field>', 'what counts as the case; on a chain also TYPE=FIELD, repeated', repeated)
    .option('--activity <field>', 'what counts as the activity')
    .option('--fold-case', 'take case ids that differ only in letter case as one')
    .option('--explain', 'say what was read, and how long it took')
    .action((dataset: string, query: string | undefined, options: { case?: string[] }) => {
      const params = { dataset, query, ...options, ...caseParams(options.case ?? []) };
      return withService(command, (service) => {
        // A script's log has no use for the progress of a query, but an export may take long enough for it.
        if (!process.stderr.isTTY && name !== 'export') return run(service, params as P, command);
        return withProgress(service, (job) => run(service, { ...params, job } as P, command));
      });
    });
}

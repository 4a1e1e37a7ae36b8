import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { app } from 'electron';
import type { DesktopCommand } from '../../shared/bridge';

/** Commands on their way to the page. Paths to open wait until it listens. */
export class Commands {
  private deliver: ((command: DesktopCommand) => void) | undefined;
  private readonly waiting: string[] = [];

  send(command: DesktopCommand): void {
    if (command.name === 'open' && command.paths.length === 0) return;
    if (this.deliver) this.deliver(command);
    else if (command.name === 'open') this.waiting.push(...command.paths);
  }

  /** Undefined while no page listens. */
  deliverBy(deliver: Commands['deliver']): void {
    this.deliver = deliver;
    this.send({ name: 'open', paths: this.waiting.splice(0) });
  }
}

/** The files that the app was started with. Run from a checkout, its first argument is the app itself. */
export function launchPaths(): string[] {
  return process.argv
    .filter((argument) => !argument.startsWith('-'))
    .slice(app.isPackaged ? 1 : 2)
    .map((path) => (path.startsWith('file:///') ? fileURLToPath(path) : resolve(path)));
}

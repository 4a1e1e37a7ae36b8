import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { devDependencies } from '../../../package.json';
import { tell } from './output';

export type Binary = { path: string } | { problem: string };

const USUAL_NAME = process.platform === 'win32' ? 'electron.exe' : 'electron';

function packageFolder(): string | undefined {
  try {
    return dirname(createRequire(import.meta.url).resolve('electron/package.json'));
  } catch {
    return undefined;
  }
}

/** As the package itself works it out. Importing it to ask would start a download. */
function binaryPath(folder: string): string {
  const nameFile = join(folder, 'path.txt');
  const name = existsSync(nameFile) ? readFileSync(nameFile, 'utf8') : USUAL_NAME;
  return join(process.env.ELECTRON_OVERRIDE_DIST_PATH || join(folder, 'dist'), name);
}

/** Runs `install-electron`, which does nothing if the right version is there. */
async function install(folder: string): Promise<boolean> {
  if (process.stderr.isTTY && !existsSync(binaryPath(folder))) tell('Fetching Electron, once…');
  const installer = spawn(process.execPath, [join(folder, 'install.js')], { stdio: 'ignore' });
  const [status] = (await once(installer, 'exit')) as [number | null];
  return status === 0;
}

/** Fetches the binary if need be, unless ELECTRON_OVERRIDE_DIST_PATH says where it is. */
export async function findElectron(): Promise<Binary> {
  const folder = packageFolder();
  // electron-builder refuses it as a dependency, so an installed Wakeline comes without it.
  if (!folder) {
    const command = `npm install --global electron@${/\d+/.exec(devDependencies.electron)?.[0]}`;
    return { problem: `Electron is not installed beside Wakeline ("${command}" adds it)` };
  }
  if (!process.env.ELECTRON_OVERRIDE_DIST_PATH && !(await install(folder))) {
    return { problem: 'Electron could not be downloaded ("npx install-electron" says why)' };
  }
  const path = binaryPath(folder);
  return existsSync(path) ? { path } : { problem: `there is no Electron binary at ${path}` };
}

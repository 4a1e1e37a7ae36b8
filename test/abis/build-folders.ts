import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseAbi } from 'viem';

export const STAKED = 'Staked(address indexed user, uint256 amount, string note)';
const abiOf = (...events: string[]) =>
  parseAbi([
    'function owner() view returns (address)',
    ...events.map((event) => `event ${event}`),
  ] as string[]);

export function writeFiles(folder: string, files: Record<string, unknown>) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), typeof content === 'string' ? content : JSON.stringify(content));
  }
  return folder;
}

const forged = (source: string, name: string, ...events: string[]) => ({
  abi: abiOf(...events),
  bytecode: { object: '0x' },
  metadata: { settings: { compilationTarget: { [source]: name } } },
});

/** A library that sorts first gives the project's event other names. */
export const foundryOut = (parent: string) =>
  writeFiles(join(parent, 'out'), {
    'Base.sol/Base.json': forged(
      'lib/base/Base.sol',
      'Base',
      'Staked(address indexed a, uint256 b, string c)',
    ),
    'Math.sol/Math.json': forged('src/Math.sol', 'Math'),
    'Test.sol/Test.json': forged('lib/forge-std/src/Test.sol', 'Test', 'log(string)'),
    'Vault.sol/Vault.json': forged('src/Vault.sol', 'Vault', STAKED),
    'build-info/1.json': { id: '1', source_id_to_path: {} },
  });

export const hardhatArtifacts = (parent: string) =>
  writeFiles(join(parent, 'artifacts'), {
    'contracts/Vault.sol/Vault.json': {
      _format: 'hh-sol-artifact-1',
      contractName: 'Vault',
      sourceName: 'contracts/Vault.sol',
      abi: abiOf(STAKED),
    },
    'contracts/Vault.sol/Vault.dbg.json': { _format: 'hh-sol-dbg-1' },
    'build-info/1.json': { output: { contracts: { 'a.sol': { A: { abi: abiOf('Other()') } } } } },
  });

export const VAULT_ABI = abiOf(STAKED);

// A real development chain on loopback, with a contract that emits what a test asks for.
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AbiFunction, Hex } from 'ox';

const require = createRequire(import.meta.url);

const SOURCE = `
// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

contract Token {
  event Transfer(address indexed from, address indexed to, uint256 value);
  event Approval(address indexed owner, address indexed spender, uint256 value);

  string public constant name = "Test Token";
  string public constant symbol = "TEST";
  uint8 public constant decimals = 18;

  function transfer(address to, uint256 value) external { emit Transfer(msg.sender, to, value); }
  function approve(address spender, uint256 value) external { emit Approval(msg.sender, spender, value); }
  function fail() external pure { revert("failed"); }

  function scatter(uint256 count, uint256 seed) external {
    for (uint256 i = 0; i < count; i++) emit Transfer(msg.sender, address(uint160(seed + i + 1)), seed + i);
  }

  function log(bytes32[] memory t, bytes memory data) external {
    assembly {
      let p := add(data, 32)
      let n := mload(data)
      switch mload(t)
      case 0 { log0(p, n) }
      case 1 { log1(p, n, mload(add(t, 32))) }
      case 2 { log2(p, n, mload(add(t, 32)), mload(add(t, 64))) }
      case 3 { log3(p, n, mload(add(t, 32)), mload(add(t, 64)), mload(add(t, 96))) }
      default { log4(p, n, mload(add(t, 32)), mload(add(t, 64)), mload(add(t, 96)), mload(add(t, 128))) }
    }
  }
}`;

export const TRANSFER_TOPIC = '0xddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef';
export const hex = (number: number) => `0x${number.toString(16)}`;
export { word } from './records';

let compiled;

/** The contract's `abi` and `bytecode`. The compiler takes a second or two to load, once. */
export function tokenContract() {
  compiled ??= JSON.parse(
    require('solc').compile(
      JSON.stringify({
        language: 'Solidity',
        sources: { 'Token.sol': { content: SOURCE } },
        settings: { outputSelection: { '*': { '*': ['abi', 'evm.bytecode.object'] } } },
      }),
    ),
  ).contracts['Token.sol'].Token;
  return { abi: compiled.abi, bytecode: `0x${compiled.evm.bytecode.object}` };
}

export interface Call {
  to?: string;
  data?: string;
  from?: string;
  gas?: string;
  value?: string;
}

function callOf(to: string, name: string, args: unknown[], gas = 200_000): Call {
  return {
    to,
    gas: hex(gas),
    data: AbiFunction.encodeData(AbiFunction.fromAbi(tokenContract().abi, name), args),
  };
}

/** Transactions to a deployed contract, for `send` and `reorg`. */
export const calls = {
  transfer: (token: string, to: string, value: number) => callOf(token, 'transfer', [to, BigInt(value)]),
  approve: (token: string, spender: string, value: number) =>
    callOf(token, 'approve', [spender, BigInt(value)]),
  /** `count` Transfers in one transaction. */
  scatter: (token: string, count: number, seed = 0) =>
    callOf(token, 'scatter', [BigInt(count), BigInt(seed)], 100_000 + count * 4000),
  /** One log with up to four topics. */
  log: (token: string, topics: string[], data = '0x') => callOf(token, 'log', [topics, Hex.from(data)]),
  fail: (token: string) => callOf(token, 'fail', []),
};

/** Blocks are made only by `mine`, `send`, `deploy` and `reorg`. */
export class Anvil {
  accounts: string[] = [];

  private constructor(
    readonly url: string,
    private readonly child: ChildProcess,
    private readonly folder: string,
  ) {}

  /** Only genesis is finalized, unless `slotsInEpoch` is lowered: anvil finalizes two epochs behind the head. */
  static async start({ chainId = 31337, slotsInEpoch = 1_000_000, port = 0, args = [] as string[] } = {}) {
    const arch = process.arch === 'x64' ? 'amd64' : process.arch;
    const suffix = process.platform === 'win32' ? '.exe' : '';
    const binary = require.resolve(`@foundry-rs/anvil-${process.platform}-${arch}/bin/anvil${suffix}`);
    const folder = mkdtempSync(join(tmpdir(), 'wakeline-anvil-'));
    const options = {
      host: '127.0.0.1',
      port,
      'chain-id': chainId,
      'slots-in-an-epoch': slotsInEpoch,
      'cache-path': folder,
      order: 'fifo',
    };
    const child = spawn(
      binary,
      [...Object.entries(options).map(([name, value]) => `--${name}=${value}`), '--no-mining', ...args],
      { stdio: ['ignore', 'pipe', 'inherit'] },
    );
    const address = await new Promise<string>((resolve, reject) => {
      let printed = '';
      const look = (text: string) => {
        const found = /Listening on (\S+)\n/.exec((printed += text));
        if (!found) return;
        child.stdout.off('data', look).resume();
        resolve(found[1]);
      };
      child.stdout.setEncoding('utf8').on('data', look);
      child.on('error', reject).on('exit', () => reject(new Error(`anvil ended early: ${printed}`)));
    });
    const anvil = new Anvil(`http://${address}`, child, folder);
    anvil.accounts = await anvil.rpc('eth_accounts');
    await anvil.rpc('anvil_setLoggingEnabled', false);
    return anvil;
  }

  /** The result of a call. Throws on an error reply. */
  async rpc(method: string, ...params: unknown[]) {
    const reply = await fetch(this.url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }),
    });
    const { result, error } = await reply.json();
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }

  async head() {
    return Number(await this.rpc('eth_blockNumber'));
  }

  block(number: number | 'latest', withTransactions = false) {
    return this.rpc('eth_getBlockByNumber', number === 'latest' ? number : hex(number), withTransactions);
  }

  /** Of the whole chain, unless the filter has bounds. */
  logs(filter = {}) {
    return this.rpc('eth_getLogs', { fromBlock: '0x0', toBlock: 'latest', ...filter });
  }

  async mine(blocks = 1, secondsApart?: number) {
    await this.rpc('anvil_mine', hex(blocks), ...(secondsApart ? [hex(secondsApart)] : []));
  }

  /** Mines one block with these transactions, and returns their hashes. */
  async send(...transactions: Call[]) {
    const hashes: string[] = [];
    for (const each of transactions)
      hashes.push(await this.rpc('eth_sendTransaction', { from: this.accounts[0], ...each }));
    await this.mine();
    return hashes;
  }

  /** Mines a block that creates the contract, and returns its address. */
  async deploy(): Promise<string> {
    const [hash] = await this.send({ data: tokenContract().bytecode, gas: hex(3_000_000) });
    return (await this.rpc('eth_getTransactionReceipt', hash)).contractAddress;
  }

  /** Replaces the newest `depth` blocks by as many. Each transaction goes in the new block at its offset, from 0. */
  async reorg(depth: number, transactions: [Call, offset: number][] = []) {
    const from = this.accounts[1];
    await this.rpc(
      'anvil_reorg',
      depth,
      transactions.map(([each, offset]) => [{ from, ...each }, offset]),
    );
  }

  /** Drops the newest `depth` blocks. */
  async rollBack(depth: number) {
    await this.rpc('anvil_rollback', depth);
  }

  async stop() {
    if (this.child.exitCode === null && this.child.signalCode === null) {
      this.child.kill('SIGKILL');
      await once(this.child, 'exit');
    }
    rmSync(this.folder, { recursive: true, force: true });
  }
}

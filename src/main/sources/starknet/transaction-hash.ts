import { computeHashOnElements, poseidonHashMany } from '@scure/starknet';
import type { JsonObject } from '../files/json-document';
import { listIn, objectIn } from './shapes';

/** In the order in which they are hashed, by their name in the hash and their keys in the two forms of a block. */
const RESOURCES = [
  ['L1_GAS', 'L1_GAS', 'l1_gas'],
  ['L2_GAS', 'L2_GAS', 'l2_gas'],
  ['L1_DATA', 'L1_DATA_GAS', 'l1_data_gas'],
];

const spell = (text: string): bigint => BigInt(`0x${Buffer.from(text).toString('hex')}`);
const number = (value: unknown = 0): bigint => BigInt(String(value));
const numbers = (values: unknown = []): bigint[] => listIn(values, 'a list').map((each) => number(each));
const pedersen = (values: bigint[]): bigint => number(computeHashOnElements(values));

function hashesOfVersion3(transaction: JsonObject, sender: bigint): (chain: bigint) => bigint[] {
  const given = objectIn(transaction.resource_bounds, 'resource_bounds');
  const bounds = RESOURCES.flatMap(([name, inGateway, inNode]) => {
    const bound = given[inGateway] ?? given[inNode];
    if (!bound) return [];
    const { max_amount: amount, max_price_per_unit: price } = objectIn(bound, name);
    return (spell(name) << 192n) | (number(amount) << 128n) | number(price);
  });
  const mode = (value: unknown): bigint => (value === 'L2' || value === 1 ? 1n : 0n);
  const hashOf = (values: unknown): bigint => poseidonHashMany(numbers(values));
  const paymaster = hashOf(transaction.paymaster_data);
  const rest = [
    number(transaction.nonce),
    (mode(transaction.nonce_data_availability_mode) << 32n) | mode(transaction.fee_data_availability_mode),
    hashOf(transaction.account_deployment_data),
    hashOf(transaction.calldata),
  ];
  // Nodes also list a bound on data gas for transactions that were signed without one.
  const fees = [bounds, bounds.slice(0, 2)].map((some) =>
    poseidonHashMany([number(transaction.tip), ...some]),
  );
  return (chain) =>
    fees.map((fee) => poseidonHashMany([spell('invoke'), 3n, sender, fee, paymaster, chain, ...rest]));
}

function hashesOfDeclare(
  transaction: JsonObject,
  version: bigint,
  sender: bigint,
): (chain: bigint) => bigint[] {
  const { class_hash: declared, compiled_class_hash: compiled, nonce } = transaction;
  const [call, rest] =
    version === 0n ? [[], [declared]] : [[declared], compiled ? [nonce, compiled] : [nonce]];
  const start = [spell('declare'), version, sender, 0n, pedersen(numbers(call)), number(transaction.max_fee)];
  return (chain) => [pedersen([...start, chain, ...numbers(rest)])];
}

/**
 * For an invoke, declare or L1 handler transaction: the hashes that it could have on a chain, by the rules of any release.
 * Throws if one of its fields is malformed.
 */
export function possibleHashes(transaction: JsonObject): (chain: bigint) => bigint[] {
  const version = number(transaction.version);
  const sender = number(transaction.sender_address ?? transaction.contract_address);
  if (version === 3n) return hashesOfVersion3(transaction, sender);
  if (transaction.type === 'DECLARE') return hashesOfDeclare(transaction, version, sender);
  const isHandler = transaction.type === 'L1_HANDLER';
  const call = [sender, number(transaction.entry_point_selector), pedersen(numbers(transaction.calldata))];
  const start = [spell(isHandler ? 'l1_handler' : 'invoke'), version, ...call, number(transaction.max_fee)];
  if (isHandler || version > 0n) return (chain) => [pedersen([...start, chain, number(transaction.nonce)])];
  return (chain) => [pedersen([...start, chain]), pedersen([spell('invoke'), ...call, chain])];
}

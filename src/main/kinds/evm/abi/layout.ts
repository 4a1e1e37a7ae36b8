import type { ArgValue, EvmEvent } from '../../../../shared/evm';
import { dataDecoder } from './data';
import { namesOf, typeOf, type EventDefinition, type Parameter, type StoredAbi } from './definition';
import { HASHED, isWord, readWord, validityOf, WORD_BYTES, type WordTest } from './words';

const TOKEN_EVENT = /^(Transfer|Approval|Deposit|Withdraw|Withdrawal|Mint|Burn|Issue|Redeem)$/;
const AMOUNT_NAME = /^_?(value|amount|wad)_?$/;
const SHARES_NAME = /^_?shares_?$/;
/** Beside one of these, an amount is of something other than the emitting token. */
const OTHER_ASSET = /^_?(shares|token|asset|reserve|currency|underlying|amount0)_?$/;
const ERC_20_EVENT = /^(Transfer|Approval)\(address,address,uint256\)$/;

export interface Argument {
  name: string;
  type: string;
  parameter: Parameter;
  isIndexed: boolean;
  /** The number of its topic, or else its position among the arguments in the data. */
  position: number;
  isTokenAmount: boolean;
}

export type Decoded = Pick<EvmEvent, 'args' | 'argTypes' | 'tokenAmounts'>;

function argumentsOf({ name: event, inputs }: EventDefinition): Argument[] {
  const isErc20 = ERC_20_EVENT.test(`${event}(${inputs.map(({ type }) => type).join()})`);
  const amountName = inputs.some(({ name = '' }) => OTHER_ASSET.test(name)) ? SHARES_NAME : AMOUNT_NAME;
  const counts = { topics: 1, data: 0 };
  return namesOf(inputs).map((name, at) => {
    const parameter = inputs[at];
    const isIndexed = parameter.indexed === true;
    const declared = parameter.type === 'function' ? 'bytes24' : typeOf(parameter);
    const isNamedAmount = TOKEN_EVENT.test(event) && amountName.test(name);
    return {
      name,
      type: isIndexed && !isWord(declared) ? HASHED : declared,
      parameter,
      isIndexed,
      position: isIndexed ? counts.topics++ : counts.data++,
      isTokenAmount:
        !isIndexed && /^uint\d+$/.test(declared) && (isNamedAmount || (isErc20 && !/id$/i.test(name))),
    };
  });
}

function checksOf(args: Argument[]): { position: number; type: string; isValid: WordTest }[] {
  return args.flatMap(({ type, position }) => {
    const isValid = validityOf(type);
    return isValid ? [{ position, type, isValid }] : [];
  });
}

/** One way to read the events of a type. What is shown and what a filter selects both rest on its checks. */
export class Layout {
  readonly args: Argument[];
  readonly topicCount: number;
  /** Empty if it is for every contract. */
  readonly addresses: ReadonlySet<string>;
  readonly topicChecks: ReturnType<typeof checksOf>;
  readonly hasData: boolean;
  /** Undefined where each argument in the data is one word. */
  readonly decodeData: ReturnType<typeof dataDecoder> | undefined;
  private readonly inData: Argument[];
  private readonly wordChecks: ReturnType<typeof checksOf>;
  private readonly description: Omit<Decoded, 'args'>;

  constructor(
    readonly event: EventDefinition,
    readonly abi?: StoredAbi,
  ) {
    this.args = argumentsOf(event);
    this.inData = this.args.filter(({ isIndexed }) => !isIndexed);
    this.hasData = this.inData.length > 0;
    this.topicCount = 1 + this.args.length - this.inData.length;
    this.addresses = new Set(abi?.addresses);
    this.topicChecks = checksOf(this.args.filter(({ isIndexed }) => isIndexed));
    const isFlat = this.inData.every(({ type }) => isWord(type));
    this.decodeData = isFlat ? undefined : dataDecoder(this.inData.map(({ parameter }) => parameter));
    this.wordChecks = isFlat ? checksOf(this.inData) : [];
    const tokenAmounts = this.args.filter(({ isTokenAmount }) => isTokenAmount).map(({ name }) => name);
    this.description = {
      argTypes: Object.fromEntries(this.args.map(({ name, type }) => [name, type])),
      ...(tokenAmounts.length > 0 && { tokenAmounts }),
    };
  }

  /** Whether it fits every event that `other`, of the same type, fits. */
  hides(other: Layout): boolean {
    const { size } = other.addresses;
    const reaches = size > 0 && [...other.addresses].every((address) => this.addresses.has(address));
    return (
      (this.addresses.size === 0 || reaches) &&
      this.args.every(({ isIndexed }, at) => isIndexed === other.args[at].isIndexed)
    );
  }

  /** Whether some event could fit both it and `other`, of the same type. */
  mayCompete(other: Layout): boolean {
    const [own, others] = [this.addresses, other.addresses];
    return (
      this.topicCount === other.topicCount &&
      (own.size === 0 || others.size === 0 || [...own].some((address) => others.has(address)))
    );
  }

  /** Bytes after the last argument are ignored, as Solidity ignores them. */
  readonly fitsData = (bytes: Buffer, at = 0, end = bytes.length): boolean => {
    if (this.decodeData) return this.decodeData(bytes.subarray(at, end)) !== undefined;
    if (end - at < this.inData.length * WORD_BYTES) return false;
    for (const { position, isValid } of this.wordChecks)
      if (!isValid(bytes, at + position * WORD_BYTES)) return false;
    return true;
  };

  decode(address: string | null, topics: Buffer[], data: Buffer | null): Decoded | undefined {
    const fits =
      topics.length === this.topicCount &&
      (this.addresses.size === 0 || this.addresses.has(address ?? '')) &&
      this.topicChecks.every(({ position, isValid }) => isValid(topics[position], 0));
    const values = fits ? this.valuesIn(data) : undefined;
    if (!values) return undefined;
    const args = this.args.map(({ name, type, isIndexed, position }): [string, ArgValue] => [
      name,
      isIndexed ? readWord(type, topics[position]) : values[position],
    ]);
    return { args: Object.fromEntries(args), ...this.description };
  }

  private valuesIn(data: Buffer | null): ArgValue[] | undefined {
    if (!data || !this.hasData) return this.hasData ? undefined : [];
    if (this.decodeData) return this.decodeData(data);
    if (!this.fitsData(data)) return undefined;
    return this.inData.map(({ type, position }) => readWord(type, data, position * WORD_BYTES));
  }
}

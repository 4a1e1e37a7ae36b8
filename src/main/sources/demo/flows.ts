import { topicOf } from '../../kinds/evm/topic';
import { Dice } from './dice';

/** The emitter, the topics and the words of data. Addresses are padded to a word. */
export type DemoLog = [emitter: Buffer, topics: Buffer[], data: Buffer[]];

export interface Flow {
  /** Transactions in an average block of that day. */
  rate(day: number): number;
  logs(dice: Dice, user: Buffer): DemoLog[];
}

const TRANSFER = topicOf('Transfer(address,address,uint256)');
const APPROVAL = topicOf('Approval(address,address,uint256)');
const APPROVAL_FOR_ALL = topicOf('ApprovalForAll(address,address,bool)');
const TRANSFER_SINGLE = topicOf('TransferSingle(address,address,address,uint256,uint256)');
const DEPOSIT = topicOf('Deposit(address,uint256)');
const WITHDRAWAL = topicOf('Withdrawal(address,uint256)');
const SYNC = topicOf('Sync(uint112,uint112)');
const SWAP = topicOf('Swap(address,uint256,uint256,uint256,uint256,address)');
const MINT = topicOf('Mint(address,uint256,uint256)');
const BURN = topicOf('Burn(address,uint256,uint256,address)');
const PAIR_CREATED = topicOf('PairCreated(address,address,address,uint256)');
const OWNERSHIP = topicOf('OwnershipTransferred(address,address)');
const UPGRADED = topicOf('Upgraded(address)');

const GAME_LAUNCH_DAY = 12;
const NFT_DROP_DAY = 23;

const cast = new Dice(0);
const accounts = (length: number): Buffer[] => Array.from({ length }, () => cast.bytes(20, 32));
export const USERS = accounts(4000);
const [WETH, ROUTER, FACTORY, COLLECTION, GAME] = accounts(5);
const MARKETS = accounts(24).map((token) => ({ token, pool: cast.bytes(20, 32) }));
const NOBODY = Buffer.alloc(32);

const amounts = (dice: Dice, length: number): Buffer[] =>
  Array.from({ length }, () => dice.bytes(6 + dice.below(4), 32));
const transfer = (dice: Dice, token: Buffer, from: Buffer, to: Buffer): DemoLog => [
  token,
  [TRANSFER, from, to],
  amounts(dice, 1),
];
const approve = (dice: Dice, token: Buffer, owner: Buffer): DemoLog => [
  token,
  [APPROVAL, owner, ROUTER],
  amounts(dice, 1),
];
const wrap = (dice: Dice, holder: Buffer): DemoLog => [WETH, [DEPOSIT, holder], amounts(dice, 1)];
const unwrap = (dice: Dice, holder: Buffer): DemoLog => [WETH, [WITHDRAWAL, holder], amounts(dice, 1)];
const sync = (dice: Dice, pool: Buffer): DemoLog => [pool, [SYNC], amounts(dice, 2)];
const moveNft = (dice: Dice, from: Buffer, to: Buffer): DemoLog => [
  COLLECTION,
  [TRANSFER, from, to, dice.bytes(2, 32)],
  [],
];

function swap(dice: Dice, pool: Buffer, bought: Buffer, recipient: Buffer): DemoLog[] {
  const [amountIn, amountOut] = amounts(dice, 2);
  const event: DemoLog = [pool, [SWAP, ROUTER, recipient], [amountIn, NOBODY, NOBODY, amountOut]];
  return [[bought, [TRANSFER, pool, recipient], [amountOut]], sync(dice, pool), event];
}

const steady = (rate: number) => (): number => rate;

export const FLOWS: Record<string, Flow> = {
  payment: { rate: steady(0.3), logs: () => [] },
  tokenTransfer: {
    rate: steady(0.55),
    logs: (dice, user) => [transfer(dice, dice.favour(MARKETS).token, user, dice.favour(USERS))],
  },
  approval: { rate: steady(0.18), logs: (dice, user) => [approve(dice, dice.favour(MARKETS).token, user)] },
  wrapping: { rate: steady(0.08), logs: (dice, user) => [(dice.share() < 0.6 ? wrap : unwrap)(dice, user)] },
  buy: {
    rate: (day) => 0.16 + day / 400,
    logs(dice, user) {
      const { token, pool } = dice.favour(MARKETS);
      return [wrap(dice, ROUTER), transfer(dice, WETH, ROUTER, pool), ...swap(dice, pool, token, user)];
    },
  },
  sell: {
    rate: (day) => (day === NFT_DROP_DAY ? 0.4 : 0.15),
    logs(dice, user) {
      const { token, pool } = dice.favour(MARKETS);
      const allowance = dice.share() < 0.5 ? [approve(dice, token, user)] : [];
      return [
        transfer(dice, token, user, pool),
        ...allowance,
        ...swap(dice, pool, WETH, ROUTER),
        unwrap(dice, ROUTER),
      ];
    },
  },
  addLiquidity: {
    rate: steady(0.04),
    logs(dice, user) {
      const { token, pool } = dice.favour(MARKETS);
      const paid = [
        transfer(dice, token, user, pool),
        wrap(dice, ROUTER),
        transfer(dice, WETH, ROUTER, pool),
      ];
      return [
        ...paid,
        transfer(dice, pool, NOBODY, user),
        sync(dice, pool),
        [pool, [MINT, ROUTER], amounts(dice, 2)],
      ];
    },
  },
  removeLiquidity: {
    rate: steady(0.025),
    logs(dice, user) {
      const { token, pool } = dice.favour(MARKETS);
      const paid = [
        transfer(dice, pool, user, NOBODY),
        transfer(dice, token, pool, user),
        transfer(dice, WETH, pool, ROUTER),
      ];
      return [
        ...paid,
        sync(dice, pool),
        [pool, [BURN, ROUTER, user], amounts(dice, 2)],
        unwrap(dice, ROUTER),
      ];
    },
  },
  nftMint: {
    rate: (day) => (day < NFT_DROP_DAY ? 0 : 2.4 / 3 ** (day - NFT_DROP_DAY)),
    logs: (dice, user) => Array.from({ length: 1 + dice.below(3) }, () => moveNft(dice, NOBODY, user)),
  },
  nftSale: {
    rate: (day) => (day <= NFT_DROP_DAY ? 0 : 0.5 / Math.sqrt(day - NFT_DROP_DAY)),
    logs(dice, user) {
      if (dice.share() < 0.45)
        return [[COLLECTION, [APPROVAL_FOR_ALL, user, ROUTER], [Buffer.from(NOBODY).fill(1, 31)]]];
      const seller = dice.favour(USERS);
      return [transfer(dice, WETH, user, seller), moveNft(dice, seller, user)];
    },
  },
  gameItem: {
    rate: (day) => Math.max(0, day - GAME_LAUNCH_DAY) / 60,
    logs: (dice, user) => [
      [GAME, [TRANSFER_SINGLE, user, user, dice.favour(USERS)], [dice.bytes(1, 32), dice.bytes(1, 32)]],
    ],
  },
  launch: {
    rate: steady(0.004),
    logs(dice, user) {
      const [token, pool] = [dice.bytes(20, 32), dice.bytes(20, 32)];
      const proxy: DemoLog[] = dice.share() < 0.4 ? [[token, [UPGRADED, dice.bytes(20, 32)], []]] : [];
      const pair: DemoLog = [FACTORY, [PAIR_CREATED, token, WETH], [pool, dice.bytes(1, 32)]];
      return [...proxy, [token, [OWNERSHIP, NOBODY, user], []], transfer(dice, token, NOBODY, user), pair];
    },
  },
};

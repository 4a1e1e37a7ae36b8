import { keccak_256 } from '@noble/hashes/sha3.js';
import { eventTypes } from '../chain/types';
import { FELT, shortForm } from './felt';
import { starknetSchema } from './schema';

const WELL_KNOWN_EVENTS = [
  // Tokens
  'Transfer Approval ApprovalForAll TransferSingle TransferBatch URI Mint Burn Deposit Withdraw Withdrawal',
  'DelegateChanged DelegateVotesChanged MetadataUpdate BatchMetadataUpdate',
  // Accounts
  'transaction_executed TransactionExecuted account_created AccountCreated AccountCreatedGuid account_initialized',
  'account_upgraded AccountUpgraded OwnerAdded OwnerRemoved OwnerChanged OwnerAddedGuid OwnerChangedGuid',
  'signer_changed guardian_changed GuardianChanged SignerLinked SignerAdded SignerRemoved',
  'EscapeOwnerTriggered EscapeGuardianTriggered EscapeCanceled OwnerEscaped GuardianEscaped',
  // Administration
  'ContractDeployed Upgraded Initialized OwnershipTransferred OwnershipTransferStarted AdminChanged',
  'RoleGranted RoleRevoked RoleAdminChanged Paused Unpaused',
  'ImplementationAdded ImplementationReplaced ImplementationFinalized implementation_added implementation_upgraded',
  'governor_nominated governance_accepted governor_removed',
  // Bridges
  'deposit_handled DepositHandled DepositWithMessageHandled withdraw_initiated WithdrawInitiated',
  'l1_bridge_set l2_token_set L1BridgeSet',
  // Exchanges, lending, staking and oracles
  'Swap Swapped Sync PairCreated PoolCreated PoolInitialized PositionUpdated PositionFeesCollected Collect',
  'Borrow Borrowing Repay Repayment Liquidation AccumulatorsSync InterestRatesSync',
  'Staked Unstaked Claimed RewardPaid StakeBalanceChanged StakerRewardClaimed SubmittedSpotEntry',
].flatMap((line) => line.split(' '));

/** The low 250 bits of the name's Keccak hash. */
export function selectorOf(name: string): Buffer {
  const selector = Buffer.from(keccak_256(Buffer.from(name)));
  selector[0] &= 3;
  return selector;
}

let labels: Map<string, string> | undefined;

export const starknetTypes = eventTypes({
  ref: starknetSchema.type,
  noun: 'first key',
  syntax: FELT,
  show: shortForm,
  labels: () =>
    (labels ??= new Map(WELL_KNOWN_EVENTS.map((name) => [selectorOf(name).toString('hex'), name]))),
});

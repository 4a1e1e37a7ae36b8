/** Events that show their names with no set-up. */
export const WELL_KNOWN_EVENTS = [
  // ERC-20 and ERC-721
  'Transfer(address,address,uint256)',
  'Approval(address,address,uint256)',
  'ApprovalForAll(address,address,bool)',
  'ConsecutiveTransfer(uint256,uint256,address,address)',
  'MetadataUpdate(uint256)',
  'BatchMetadataUpdate(uint256,uint256)',
  // ERC-1155
  'TransferSingle(address,address,address,uint256,uint256)',
  'TransferBatch(address,address,address,uint256[],uint256[])',
  'URI(string,uint256)',
  // ERC-4626
  'Deposit(address,address,uint256,uint256)',
  'Withdraw(address,address,address,uint256,uint256)',
  // WETH
  'Deposit(address,uint256)',
  'Withdrawal(address,uint256)',
  // Uniswap V2
  'PairCreated(address,address,address,uint256)',
  'Swap(address,uint256,uint256,uint256,uint256,address)',
  'Sync(uint112,uint112)',
  'Mint(address,uint256,uint256)',
  'Burn(address,uint256,uint256,address)',
  // Uniswap V3
  'PoolCreated(address,address,uint24,int24,address)',
  'Initialize(uint160,int24)',
  'Swap(address,address,int256,int256,uint160,uint128,int24)',
  'Mint(address,address,int24,int24,uint128,uint256,uint256)',
  'Burn(address,int24,int24,uint128,uint256,uint256)',
  'Collect(address,address,int24,int24,uint128,uint128)',
  'Flash(address,address,uint256,uint256,uint256,uint256)',
  'IncreaseLiquidity(uint256,uint128,uint256,uint256)',
  'DecreaseLiquidity(uint256,uint128,uint256,uint256)',
  'Collect(uint256,address,uint256,uint256)',
  // Uniswap V4 and Permit2
  'Initialize(bytes32,address,address,uint24,int24,address,uint160,int24)',
  'ModifyLiquidity(bytes32,address,int24,int24,int256,bytes32)',
  'Swap(bytes32,address,int128,int128,uint160,uint128,int24,uint24)',
  'Permit(address,address,address,uint160,uint48,uint48)',
  'Approval(address,address,address,uint160,uint48)',
  // Ownership, roles and pausing
  'OwnershipTransferred(address,address)',
  'OwnershipTransferStarted(address,address)',
  'RoleGranted(bytes32,address,address)',
  'RoleRevoked(bytes32,address,address)',
  'RoleAdminChanged(bytes32,bytes32,bytes32)',
  'Paused(address)',
  'Unpaused(address)',
  // Proxies
  'Upgraded(address)',
  'AdminChanged(address,address)',
  'BeaconUpgraded(address)',
  'Initialized(uint8)',
  'Initialized(uint64)',
  'DiamondCut((address,uint8,bytes4[])[],address,bytes)',
  // Voting tokens
  'DelegateChanged(address,address,address)',
  'DelegateVotesChanged(address,uint256,uint256)',
  // Safe and ERC-4337 accounts
  'ExecutionSuccess(bytes32,uint256)',
  'ExecutionFailure(bytes32,uint256)',
  'SafeReceived(address,uint256)',
  'UserOperationEvent(bytes32,address,address,uint256,bool,uint256,uint256)',
  // Aave V3
  'Supply(address,address,address,uint256,uint16)',
  'Withdraw(address,address,address,uint256)',
  'Borrow(address,address,address,uint256,uint8,uint256,uint16)',
  'Repay(address,address,address,uint256,bool)',
  'LiquidationCall(address,address,address,uint256,uint256,address,bool)',
  'ReserveDataUpdated(address,uint256,uint256,uint256,uint256,uint256)',
  // Seaport
  'OrderFulfilled(bytes32,address,address,address,(uint8,address,uint256,uint256)[],(uint8,address,uint256,uint256,address)[])',
  // The beacon deposit contract, and Polygon's native token
  'DepositEvent(bytes,bytes,bytes,bytes,bytes)',
  'LogTransfer(address,address,address,uint256,uint256,uint256,uint256,uint256)',
  'LogFeeTransfer(address,address,address,uint256,uint256,uint256,uint256,uint256)',
];

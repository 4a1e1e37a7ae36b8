/** Of ERC-20, ERC-721 and ERC-1155. So many contracts emit these that no one contract's ABI speaks for them all. */
export const TOKEN_EVENTS = [
  'Transfer(address indexed from, address indexed to, uint256 value)',
  'Transfer(address indexed from, address indexed to, uint256 indexed tokenId)',
  'Approval(address indexed owner, address indexed spender, uint256 value)',
  'Approval(address indexed owner, address indexed approved, uint256 indexed tokenId)',
  'ApprovalForAll(address indexed owner, address indexed operator, bool approved)',
  'TransferSingle(address indexed operator, address indexed from, address indexed to, uint256 id, uint256 value)',
  'TransferBatch(address indexed operator, address indexed from, address indexed to, uint256[] ids, uint256[] values)',
];

/** Events that show their names, and their arguments, with no set-up. */
export const WELL_KNOWN_EVENTS = [
  ...TOKEN_EVENTS,
  // Extensions of ERC-721
  'ConsecutiveTransfer(uint256 indexed fromTokenId, uint256 toTokenId, address indexed from, address indexed to)',
  'MetadataUpdate(uint256 tokenId)',
  'BatchMetadataUpdate(uint256 fromTokenId, uint256 toTokenId)',
  // ERC-1155
  'URI(string value, uint256 indexed id)',
  // ERC-4626
  'Deposit(address indexed sender, address indexed owner, uint256 assets, uint256 shares)',
  'Withdraw(address indexed sender, address indexed receiver, address indexed owner, uint256 assets, uint256 shares)',
  // WETH
  'Deposit(address indexed dst, uint256 wad)',
  'Withdrawal(address indexed src, uint256 wad)',
  // Uniswap V2
  'PairCreated(address indexed token0, address indexed token1, address pair, uint256 pairCount)',
  'Swap(address indexed sender, uint256 amount0In, uint256 amount1In, uint256 amount0Out, uint256 amount1Out, address indexed to)',
  'Sync(uint112 reserve0, uint112 reserve1)',
  'Mint(address indexed sender, uint256 amount0, uint256 amount1)',
  'Burn(address indexed sender, uint256 amount0, uint256 amount1, address indexed to)',
  // Uniswap V3
  'PoolCreated(address indexed token0, address indexed token1, uint24 indexed fee, int24 tickSpacing, address pool)',
  'Initialize(uint160 sqrtPriceX96, int24 tick)',
  'Swap(address indexed sender, address indexed recipient, int256 amount0, int256 amount1, uint160 sqrtPriceX96, uint128 liquidity, int24 tick)',
  'Mint(address sender, address indexed owner, int24 indexed tickLower, int24 indexed tickUpper, uint128 amount, uint256 amount0, uint256 amount1)',
  'Burn(address indexed owner, int24 indexed tickLower, int24 indexed tickUpper, uint128 amount, uint256 amount0, uint256 amount1)',
  'Collect(address indexed owner, address recipient, int24 indexed tickLower, int24 indexed tickUpper, uint128 amount0, uint128 amount1)',
  'Flash(address indexed sender, address indexed recipient, uint256 amount0, uint256 amount1, uint256 paid0, uint256 paid1)',
  'IncreaseLiquidity(uint256 indexed tokenId, uint128 liquidity, uint256 amount0, uint256 amount1)',
  'DecreaseLiquidity(uint256 indexed tokenId, uint128 liquidity, uint256 amount0, uint256 amount1)',
  'Collect(uint256 indexed tokenId, address recipient, uint256 amount0, uint256 amount1)',
  // Uniswap V4 and Permit2
  'Initialize(bytes32 indexed id, address indexed currency0, address indexed currency1, uint24 fee, int24 tickSpacing, address hooks, uint160 sqrtPriceX96, int24 tick)',
  'ModifyLiquidity(bytes32 indexed id, address indexed sender, int24 tickLower, int24 tickUpper, int256 liquidityDelta, bytes32 salt)',
  'Swap(bytes32 indexed id, address indexed sender, int128 amount0, int128 amount1, uint160 sqrtPriceX96, uint128 liquidity, int24 tick, uint24 fee)',
  'Permit(address indexed owner, address indexed token, address indexed spender, uint160 amount, uint48 expiration, uint48 nonce)',
  'Approval(address indexed owner, address indexed token, address indexed spender, uint160 amount, uint48 expiration)',
  // Ownership, roles and pausing
  'OwnershipTransferred(address indexed previousOwner, address indexed newOwner)',
  'OwnershipTransferStarted(address indexed previousOwner, address indexed newOwner)',
  'RoleGranted(bytes32 indexed role, address indexed account, address indexed sender)',
  'RoleRevoked(bytes32 indexed role, address indexed account, address indexed sender)',
  'RoleAdminChanged(bytes32 indexed role, bytes32 indexed previousAdminRole, bytes32 indexed newAdminRole)',
  'Paused(address account)',
  'Unpaused(address account)',
  // Proxies
  'Upgraded(address indexed implementation)',
  'Upgraded(address implementation)',
  'AdminChanged(address previousAdmin, address newAdmin)',
  'BeaconUpgraded(address indexed beacon)',
  'Initialized(uint8 version)',
  'Initialized(uint64 version)',
  'DiamondCut((address facetAddress, uint8 action, bytes4[] functionSelectors)[] diamondCut, address init, bytes initData)',
  // Voting tokens
  'DelegateChanged(address indexed delegator, address indexed fromDelegate, address indexed toDelegate)',
  'DelegateVotesChanged(address indexed delegate, uint256 previousVotes, uint256 newVotes)',
  // Safe and ERC-4337 accounts
  'ExecutionSuccess(bytes32 txHash, uint256 payment)',
  'ExecutionSuccess(bytes32 indexed txHash, uint256 payment)',
  'ExecutionFailure(bytes32 txHash, uint256 payment)',
  'ExecutionFailure(bytes32 indexed txHash, uint256 payment)',
  'SafeReceived(address indexed sender, uint256 value)',
  'UserOperationEvent(bytes32 indexed userOpHash, address indexed sender, address indexed paymaster, uint256 nonce, bool success, uint256 actualGasCost, uint256 actualGasUsed)',
  // Aave V3
  'Supply(address indexed reserve, address user, address indexed onBehalfOf, uint256 amount, uint16 indexed referralCode)',
  'Withdraw(address indexed reserve, address indexed user, address indexed to, uint256 amount)',
  'Borrow(address indexed reserve, address user, address indexed onBehalfOf, uint256 amount, uint8 interestRateMode, uint256 borrowRate, uint16 indexed referralCode)',
  'Repay(address indexed reserve, address indexed user, address indexed repayer, uint256 amount, bool useATokens)',
  'LiquidationCall(address indexed collateralAsset, address indexed debtAsset, address indexed user, uint256 debtToCover, uint256 liquidatedCollateralAmount, address liquidator, bool receiveAToken)',
  'ReserveDataUpdated(address indexed reserve, uint256 liquidityRate, uint256 stableBorrowRate, uint256 variableBorrowRate, uint256 liquidityIndex, uint256 variableBorrowIndex)',
  // Seaport
  'OrderFulfilled(bytes32 orderHash, address indexed offerer, address indexed zone, address recipient, (uint8 itemType, address token, uint256 identifier, uint256 amount)[] offer, (uint8 itemType, address token, uint256 identifier, uint256 amount, address recipient)[] consideration)',
  // The beacon deposit contract, and Polygon's native token
  'DepositEvent(bytes pubkey, bytes withdrawal_credentials, bytes amount, bytes signature, bytes index)',
  'LogTransfer(address indexed token, address indexed from, address indexed to, uint256 amount, uint256 input1, uint256 input2, uint256 output1, uint256 output2)',
  'LogFeeTransfer(address indexed token, address indexed from, address indexed to, uint256 amount, uint256 input1, uint256 input2, uint256 output1, uint256 output2)',
];

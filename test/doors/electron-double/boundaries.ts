// What happens to values at Electron's two boundaries, neither of which exists under plain Node.

/** Anything that the double does not model is an error, not a silent `undefined`. */
export function strict<T extends object>(name: string, members: T): T {
  return new Proxy(members, {
    get(target, key) {
      if (typeof key === 'symbol' || key === 'then' || key in target) return Reflect.get(target, key);
      throw new Error(`The Electron double has no ${name}.${key}`);
    },
  });
}

function refuseUnsendable(value: unknown): void {
  if (value instanceof SharedArrayBuffer) throw new Error('A SharedArrayBuffer cannot cross processes');
  if (value instanceof File) throw new Error('A File cannot be sent over IPC');
  if (ArrayBuffer.isView(value)) {
    if (value.byteLength < value.buffer.byteLength) throw new Error('A view would bring its whole buffer');
    refuseUnsendable(value.buffer);
  } else if (typeof value === 'object' && value !== null) {
    Object.values(value).forEach(refuseUnsendable);
  }
}

export function overIpc<T>(value: T): T {
  refuseUnsendable(value);
  return structuredClone(value);
}

const tagOf = (value: unknown) => Object.prototype.toString.call(value).slice(8, -1);

function throwOverBridge(error: unknown): never {
  throw overBridge(error);
}

/** By tag and not `instanceof`, since the preload's values come from another realm. */
export function overBridge(value: any): any {
  switch (tagOf(value)) {
    case 'Function':
    case 'AsyncFunction':
      return (...args: unknown[]) => {
        try {
          return overBridge(value(...args.map(overBridge)));
        } catch (error) {
          return throwOverBridge(error);
        }
      };
    case 'Promise':
      return Promise.resolve(value).then(overBridge, throwOverBridge);
    case 'Error':
      return new Error(value.message);
    case 'Array':
      return Array.from(value, overBridge);
    case 'Object':
      return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, overBridge(member)]));
    case 'File':
      return value;
    case 'Symbol':
      return undefined;
    case 'AbortSignal':
    case 'MessagePort':
    case 'FileList':
      return {};
    default:
      return structuredClone(value);
  }
}

export interface PackageTarget {
  /** As VS Code and Node name it. */
  readonly name: string;
  /** sharp's build for it. On Linux the native one clashes with Electron's glib, so the WASM build stands alone. */
  readonly sharp: readonly string[];
}

export const TARGETS: readonly PackageTarget[] = [
  { name: 'linux-x64', sharp: ['@img/sharp-wasm32'] },
  { name: 'linux-arm64', sharp: ['@img/sharp-wasm32'] },
  { name: 'darwin-arm64', sharp: ['@img/sharp-darwin-arm64', '@img/sharp-libvips-darwin-arm64'] },
  { name: 'win32-x64', sharp: ['@img/sharp-win32-x64'] },
];

export function targetNamed(name = `${process.platform}-${process.arch}`): PackageTarget {
  const target = TARGETS.find((candidate) => candidate.name === name);
  if (!target)
    throw new Error(`There is no VSIX for ${name}. The targets: ${TARGETS.map((one) => one.name).join(', ')}.`);
  return target;
}

export function runtimeFolder({ name }: PackageTarget): string {
  return `node_modules/onnxruntime-node/bin/napi-v6/${name.replace('-', '/')}/`;
}

// node serve.mjs ENTRY FLAGS...: code-server without its supervisor, which gives up on a server that takes 10 s to load.
import { createRequire } from 'node:module';

const [entry, ...flags] = process.argv.slice(2);
const load = createRequire(entry);
const { parse, readConfigFile, setDefaults } = load('./cli');

const given = parse(flags);
await load('./main').runCodeServer(await setDefaults(given, await readConfigFile(given.config)));

// Connections to a live game's relay. MQTT.js is fetched when the first is opened.
const RETRY_MS = 1500;

const relays = new Map();
let relaysOpened = 0;
let failedLoads = 0; // a browser remembers that an address has failed, so each try has its own

const loadMqtt = () => import(`./mqtt.js?v={{mqtt_version}}&try=${failedLoads}`);

// A friend is answered from a hidden tab too, for as long as the browser lets it run.
function noteRelayed() {
  if (!loop.messages.some(([kind]) => kind === "relayed")) report("relayed");
  if (document.hidden) loop.turn("even if hidden");
}

async function connectRelay(relay) {
  if (relay.isClosed) return;
  const setConnected = (isConnected) => {
    relay.isConnected = isConnected;
    noteRelayed();
  };
  try {
    const { default: mqtt } = await loadMqtt();
    if (relay.isClosed) return;
    const { address, keepalive } = relay;
    relay.client = mqtt.connect(address, { keepalive, reconnectPeriod: RETRY_MS, connectTimeout: 1000 * keepalive, resubscribe: false, queueQoSZero: false });
  } catch {
    failedLoads++;
    return void setTimeout(connectRelay, RETRY_MS, relay);
  }
  relay.client
    .on("connect", () => relay.client.subscribe(relay.topics, (error) => setConnected(!error)))
    .on("close", () => setConnected(false))
    .on("error", () => {}) // it closes too, and tries again
    .on("message", (topic, payload) => {
      if (payload.length > relay.largest) return;
      if (relay.arrived.push([topic, payload.toString()]) > relay.mostWaiting) relay.arrived.shift();
      noteRelayed();
    });
}

Object.assign(commands, {
  openRelay(address, topics, keepalive, largest, mostWaiting) {
    const relay = { address, topics, keepalive, largest, mostWaiting, arrived: [], isConnected: false };
    relays.set(++relaysOpened, relay);
    connectRelay(relay);
    return relaysOpened;
  },

  publish(number, topic, text) {
    const { client, isConnected } = relays.get(number);
    if (isConnected) client.publish(topic, text, { retain: true });
  },

  takeRelayed: (number) => [relays.get(number).isConnected, relays.get(number).arrived.splice(0)],

  closeRelay(number) {
    const relay = relays.get(number);
    relays.delete(number);
    relay.isClosed = true;
    relay.client?.end(!relay.isConnected);
  },
});

// Stands in for navigator.bluetooth, with one hub in reach. bluetooth.py gives it the hub's end.

const PYBRICKS = "c5f50001-8280-46da-89f4-6d8051e4aeef";
const view = (bytes) => new DataView(Uint8Array.from(bytes).buffer);
const device = Object.assign(new EventTarget(), { name: "Pybricks Hub" });
let allowed = [];
let isBusy = false;

// As in Chrome, an operation fails if the link is down or another is under way.
async function operate(operation) {
  if (isBusy || !device.gatt.connected) throw new DOMException("GATT operation failed.", "NetworkError");
  isBusy = true;
  try {
    return await operation();
  } finally {
    isBusy = false;
  }
}

const commands = {
  writeValueWithResponse: (bytes) =>
    operate(async () => {
      if (await window.hubWrite([...bytes])) throw new DOMException("GATT Error.", "NotSupportedError");
    }),
  stopNotifications: () => operate(() => window.hubListen(false)),
  startNotifications: () => operate(() => window.hubListen(true)),
};

function characteristic(name) {
  if (name === PYBRICKS.replace("0001", "0002")) return commands;
  const number = name === PYBRICKS.replace("0001", "0003") ? 3 : name;
  return { readValue: () => operate(async () => view(await window.hubRead(number))) };
}

async function pump() {
  while (device.gatt.connected) {
    await new Promise((resolve) => setTimeout(resolve, 30));
    for (const event of await window.hubEvents())
      commands.oncharacteristicvaluechanged?.({ target: { value: view(event) } });
  }
}

device.gatt = {
  connected: false,
  async connect() {
    this.connected = true;
    pump();
    return this;
  },
  disconnect() {
    this.connected = false;
    device.dispatchEvent(new Event("gattserverdisconnected"));
  },
  async getPrimaryService(name) {
    if (!allowed.includes(name))
      throw new DOMException("Origin is not allowed to access the service.", "SecurityError");
    return { getCharacteristic: async (name) => characteristic(name) };
  },
};

window.cutTheLink = () => device.gatt.disconnect();
Object.defineProperty(navigator, "bluetooth", {
  value: {
    async requestDevice({ filters: [{ services }], optionalServices }) {
      if (!navigator.userActivation.isActive)
        throw new DOMException("Must be handling a user gesture.", "SecurityError");
      if (!services.includes(PYBRICKS)) throw new DOMException("User cancelled the chooser.", "NotFoundError");
      allowed = [...services, ...optionalServices];
      return device;
    },
  },
});

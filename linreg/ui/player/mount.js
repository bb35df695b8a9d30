// Streamlit calls this with each new payload and on a change of theme. It is sent inline, and
// fetches Plotly and the player from the app's own server.

function loadPlotly(url) {
  // Streamlit has a Plotly of its own that it also puts on `window`, so keep a handle on ours.
  window.linregPlotly ??= new Promise((resolve, reject) => {
    const script = document.createElement("script");
    Object.assign(script, { src: url, onload: () => resolve(window.Plotly), onerror: reject });
    document.head.append(script);
  });
  return window.linregPlotly;
}

async function start(parent, data) {
  const at = (path) => new URL(path, document.baseURI).href;
  const [Plotly, { Player }, { Outbox }] = await Promise.all([
    loadPlotly(at(data.plotly)),
    import(at(`${data.scripts}/player.js`)),
    import(at(`${data.scripts}/outbox.js`)),
  ]);
  const outbox = new Outbox();
  return { outbox, player: new Player(parent, Plotly, (event) => outbox.post(event)) };
}

export default function mount({ parentElement, data, setTriggerValue }) {
  parentElement.linreg ??= start(parentElement, data);
  const started = parentElement.linreg;
  started.then(({ outbox, player }) => {
    outbox.send = (event) => setTriggerValue("input", event);
    outbox.answered(data.answered);
    player.show(data);
  });
  return () => {
    delete parentElement.linreg;
    started.then(({ player }) => player.destroy());
  };
}

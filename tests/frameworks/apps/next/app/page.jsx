import Stock from "./stock.jsx";

export default function Home() {
  return (
    <main>
      <h1>Furniture for small rooms</h1>
      <p>Everything here is made to order in our own workshop, and delivered within three weeks.</p>
      <Stock />
    </main>
  );
}

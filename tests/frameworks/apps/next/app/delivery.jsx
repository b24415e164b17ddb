export default function Delivery() {
  return <a href="/delivery">Delivery times for {navigator.language}</a>;
}

export function NotFound() {
  return (
    <main>
      <div class="message fault lost" role="alert">
        <h1>There is no page at this address</h1>
        <p>
          The link may be cut short or mistyped. Go to the <a href="#/play">workspace</a> or the{" "}
          <a href="#/learn">course</a>.
        </p>
      </div>
    </main>
  );
}

// The fields of `orders` and `mesh` in the order of a Transcript, for any structs that name them as ours do.
#ifndef BENCH_RECORDS_H
#define BENCH_RECORDS_H

template <typename Out, typename Address>
requires requires(Address address) { address.postcode; }
void add_fields(Out &out, const Address &address) {
  out.add("@country", address.country);
  out.add("recipient", address.recipient);
  out.add("street", address.street);
  out.add("city", address.city);
  out.add("region", address.region);
  out.add("postcode", address.postcode);
}

template <typename Out, typename Line>
requires requires(Line line) { line.sku; }
void add_fields(Out &out, const Line &line) {
  out.add("@sku", line.sku);
  out.add("product", line.product);
  out.add("quantity", line.quantity);
  out.add("price", line.price);
  if (line.has_discount) out.add("discount", line.discount);
  if (line.has_due) out.add("due", line.due);
}

template <typename Out, typename Order>
requires requires(Order order) { order.customer; }
void add_fields(Out &out, const Order &order) {
  if (order.has_gift) out.add("@gift", order.gift);
  out.add("@id", order.id);
  out.add("@placed", order.placed);
  out.add("customer", order.customer);
  out.add("email", order.email);
  out.add("delivery", order.delivery);
  out.add("invoice", order.invoice);
  out.add("note", order.note);
  out.add("line", order.line);
  out.add("total", order.total);
}

template <typename Out, typename Node>
requires requires(Node node) { node.x; }
void add_fields(Out &out, const Node &node) {
  out.add("x", node.x);
  out.add("y", node.y);
  out.add("value", node.value);
}

template <typename Record, typename Out>
concept RecordFor = requires(Out out, Record record) {
  add_fields(out, record);
};

#endif

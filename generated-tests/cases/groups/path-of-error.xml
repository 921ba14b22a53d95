<tree><tree/><tree><tree/><tree/><tree><leaf>x</leaf></tree></tree></tree>

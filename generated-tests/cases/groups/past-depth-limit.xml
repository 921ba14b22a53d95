<tree><tree><tree><tree><leaf>1</leaf></tree></tree></tree></tree>

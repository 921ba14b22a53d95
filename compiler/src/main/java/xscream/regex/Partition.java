package xscream.regex;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A partition of 0..n-1 into blocks. A split costs time in proportion to the marked members. */
final class Partition {
  /** Each block is a slice of this, with its marked members first. */
  private final int[] members;

  private final int[] position;
  private final int[] block;
  private final int[] start;
  private final int[] end;
  private final int[] marked;
  private final List<Integer> touched = new ArrayList<>();
  private int blockCount = 1;

  /** Starts with all members in block 0. */
  Partition(int size) {
    members = IntStream.range(0, size).toArray();
    position = members.clone();
    block = new int[size];
    start = new int[size];
    end = new int[size];
    marked = new int[size];
    end[0] = size;
  }

  int blockCount() {
    return blockCount;
  }

  int blockOf(int member) {
    return block[member];
  }

  int[] membersOf(int index) {
    return Arrays.copyOfRange(members, start[index], end[index]);
  }

  /** Marks a member that is not marked yet. */
  void mark(int member) {
    int index = block[member];
    if (marked[index] == 0) {
      touched.add(index);
    }
    int slot = start[index] + marked[index];
    marked[index]++;
    int displaced = members[slot];
    members[position[member]] = displaced;
    position[displaced] = position[member];
    members[slot] = member;
    position[member] = slot;
  }

  /** Parts marked from unmarked members in each block. The smaller side becomes a new block. */
  void split() {
    for (int index : touched) {
      int middle = start[index] + marked[index];
      marked[index] = 0;
      if (middle == end[index]) {
        continue;
      }
      if (middle - start[index] <= end[index] - middle) {
        addBlock(start[index], middle);
        start[index] = middle;
      } else {
        addBlock(middle, end[index]);
        end[index] = middle;
      }
    }
    touched.clear();
  }

  private void addBlock(int from, int to) {
    start[blockCount] = from;
    end[blockCount] = to;
    for (int i = from; i < to; i++) {
      block[members[i]] = blockCount;
    }
    blockCount++;
  }
}

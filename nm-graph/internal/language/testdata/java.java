package com.shop;

import java.util.List;
import java.io.*;
import static org.Util.max;

/** A basket of {@code Item}s. */
@Entity
public class Cart<T> extends Base {
  public static final int MAX = 3, MIN = 1;
  private List<T> items;

  public Cart() {}

  /** Adds one. */
  @Override
  public void add(T item) {
    int local = 1;
    run(new Runnable() { int seen; public void run() {} });
  }
  void add(T a, T b) {}
  enum State { OPEN, PAID; }
  interface Priced { int ZERO = 0; int price(); }
  record Line(String name, int count) { Line {} }
  @interface Marker { String value(); }
}

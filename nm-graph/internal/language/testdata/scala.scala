package com.shop
package core

import cats.data.{Chain, NonEmptyList => Nel}
import cats.syntax.all._
import scala.util.Try

/** A basket. */
@deprecated
final case class Cart[A](owner: String) extends Base {
  val limit: Int = 3
  var count = 0
  /** Adds one. */
  def add(item: A): Cart[A] = {
    val local = 1
    this
  }
}
object Cart {
  type Id = String
  implicit val show: Show[Cart] = new Show[Cart] { def show(c: Cart) = "" }
}
trait Priced { def price: Int; val unit: String }
enum State { case Open, Paid; case Held(by: String) }
given order: Order[Cart] = ???
extension (c: Cart) def total: Int = 0
package object util { def help = 1 }

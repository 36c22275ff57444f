package com.shop

import com.money.Price
import com.tax.*
import com.util.Log as L

/** The most a cart holds. */
const val MAX = 3
typealias Id = String

/** A basket. */
@Entity
data class Cart(val owner: String, plain: Int) : Base() {
    private var count: Int = 0
    constructor() : this("", 0)
    /** Adds one. */
    override fun add(item: Item): Int {
        val local = 1
        return local
    }
    companion object {
        fun build() = Cart()
    }
}
interface Priced { fun price(): Int }
enum class State { OPEN, PAID }
object Till { val open = true }
fun <T> List<T>.total(): Int = 0

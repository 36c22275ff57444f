# Orders, as they're placed.
CREATE TABLE `order` (
  note text COMMENT 'it\'s; fine'
) ENGINE=InnoDB;
/*!50001 CREATE ALGORITHM=UNDEFINED */
/*!50013 DEFINER=user@localhost SQL SECURITY DEFINER */
/*!50001 VIEW `open_orders` AS select 1 */;
DELIMITER $$
CREATE PROCEDURE close_all()
BEGIN
  CREATE TEMPORARY TABLE scratch (id int);
  IF 1 THEN SELECT 1; END IF;
END$$
DELIMITER ;
CREATE TRIGGER stamp AFTER
INSERT ON `order` BEGIN
  UPDATE log SET at = CASE 1 WHEN 1 THEN 2 END;
END;
CREATE INDEX by_note ON `order` (note);
